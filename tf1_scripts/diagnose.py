"""Is my script overfitting? Runs a TensorFlow 1 script, unchanged, and watches it.

    python tf1_scripts/diagnose.py my_script.py [its arguments]

After the script's own output come its train and held-out accuracy, a verdict, and the slips that
were found, each with its line and its fix. The curves go to logs/diagnose/.
"""

from tf1_scripts.diagnosis import command


def main() -> None:
    usage = "%(prog)s [--logdir FOLDER] (SCRIPT | -m MODULE) [ARGUMENT ...]"
    parser = command.parser(__doc__, usage)
    command.watch(parser, parser.parse_args())


if __name__ == "__main__":
    main()
