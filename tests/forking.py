"""Starts a Python that has imported TensorFlow already, by forking one that is kept waiting.

    python forking.py serve SOCKET SETUP      runs the code SETUP, and then takes requests
    python forking.py ask SOCKET ARGUMENT...  stands in for `python ARGUMENT...`

The fork gets the asker's folder, environment, streams and signals, and ends as any Python does.
"""

import json
import os
import runpy
import signal
import socket
import sys
from pathlib import Path

PASSED_ON = signal.SIGINT, signal.SIGTERM


def ask(address, *arguments):
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as server:
        server.connect(address)
        request = json.dumps([arguments, os.getcwd(), dict(os.environ)])
        socket.send_fds(server, [request.encode()], [0, 1, 2])
        fork = int(server.recv(32))
        for number in PASSED_ON:
            signal.signal(number, lambda number, _: os.kill(fork, number))
        return int(server.recv(32))


def serve(address, setup):
    """Ends when its standard input does. Returns only in a fork, with what that is to run."""
    import select

    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind(address)
        listener.listen()
        print("listening", flush=True)
        before = dict(os.environ)
        exec(setup, {"__name__": "setup"})
        own_settings = dict(os.environ.items() - before.items())
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no fork is left as a zombie
        while listener in select.select([listener, sys.stdin], [], [])[0]:
            with listener.accept()[0] as asker:
                request, streams, *_ = socket.recv_fds(asker, 2**20, 3)
                if not os.fork():
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    if fork := os.fork():
                        _report(asker, fork)
                    arguments, folder, environment = json.loads(request)
                    _take_over(streams, folder, environment | own_settings)
                    return arguments
                for stream in streams:
                    os.close(stream)
    os._exit(0)


def _report(asker, fork):
    try:
        asker.send(b"%d" % fork)
        asker.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))
    finally:
        os._exit(0)


def _take_over(streams, folder, environment):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[1:1] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    if numpy := sys.modules.get("numpy"):  # or every fork would draw the same "unseeded" numbers
        numpy.random.seed()


def _run(arguments):
    if arguments[0] == "-m":
        sys.path[0], sys.argv[:] = os.getcwd(), arguments[1:]
        runpy._run_module_as_main(arguments[1])  # what `python -m` calls
    else:
        sys.path[0], sys.argv[:] = str(Path(arguments[0]).resolve().parent), arguments
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    if sys.argv[1] == "ask":
        sys.exit(ask(*sys.argv[2:]))
    _run(serve(*sys.argv[2:]))
