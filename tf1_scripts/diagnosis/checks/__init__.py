"""A file for each kind of slip, named after it. Its `find` yields the slips of one case."""

from tf1_scripts.diagnosis.checks import (
    broadcast_loss,
    disconnected,
    double_softmax,
    dropout_at_evaluation,
    growing_graph,
    leak,
    log_of_softmax,
    stale_batch_norm,
    trained_rate,
    unused_penalty,
    zero_init,
)

CHECKS = {
    module.__name__.rpartition(".")[2]: module.find
    for module in (
        leak,
        dropout_at_evaluation,
        trained_rate,
        disconnected,
        log_of_softmax,
        double_softmax,
        stale_batch_norm,
        unused_penalty,
        growing_graph,
        zero_init,
        broadcast_loss,
    )
}
