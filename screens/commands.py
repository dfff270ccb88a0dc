"""The commands that open the data folder."""

import argparse
from pathlib import Path

from screens.device import default_folder


def run(args: argparse.Namespace) -> None:
    folder = Path(args.data).expanduser() if "data" in args else default_folder()
    from screens.host.server import serve

    serve(
        folder,
        args.port,
        share=args.share,
        open_browser=not args.no_browser,
        new_keys=args.new_keys,
    )
