"""Start the web app."""

import argparse
import os
from pathlib import Path

import augment
from augment.errors import AugmentError

_PACKAGE = Path(augment.__file__).parent
_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next one that is free")
    parser.add_argument(
        "--host",
        metavar="ADDRESS",
        help="serve a class: this computer's address on the local network (default: this computer only)",
    )
    for code, language in [("ja", "Japanese"), ("en", "English")]:
        parser.add_argument(
            f"--model-{code}",
            action="append",
            default=[],
            metavar="NAME",
            help=f"also offer this {language} masked LM, a hub name or a folder (may be repeated)",
        )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _script() -> Path:
    """A wheel carries the app inside the package, and a checkout has it beside the package."""
    packaged = _PACKAGE / "_app" / "app.py"
    return packaged if packaged.exists() else _PACKAGE.parent / "app.py"


def streamlit_arguments(arguments: argparse.Namespace) -> list[str]:
    options = []
    if arguments.port is not None:
        if not 0 <= arguments.port <= 65535:
            raise AugmentError("app.bad_port", port=arguments.port)
        options.append(f"--server.port={arguments.port}")
    if arguments.host is not None:
        if arguments.host in _EVERY_ADDRESS:
            raise AugmentError("app.name_one_address")
        options += [f"--server.address={arguments.host}", f"--server.allowedHosts={arguments.host}"]
    if arguments.no_browser:
        options.append("--server.headless=true")
    return ["run", str(_script()), *options]


def run(arguments: argparse.Namespace) -> None:
    from augment.ui.server import run_streamlit

    for variable, names in [
        ("AUGMENT_MODELS_JA", arguments.model_ja),
        ("AUGMENT_MODELS_EN", arguments.model_en),
    ]:
        os.environ[variable] = ",".join(filter(None, [os.environ.get(variable), *names]))
    run_streamlit(streamlit_arguments(arguments))
