"""The `descente` command. Everything that it says is for a teacher, in one French line."""

import logging
import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from descente_site import project
from descente_site.bundling import compiled
from descente_site.toolchain import BuildError

USAGE = """\
descente new DOSSIER     crée une copie modifiable de la leçon
descente serve [PORT]    montre le site dans le navigateur, et suit vos modifications
descente build DOSSIER   écrit le site, prêt à être hébergé

Dans un dossier qui a un fichier mkdocs.yml, serve et build travaillent sur ce site-là.
Ailleurs, ils donnent la leçon d’origine."""
# Left in a folder that `build` wrote, and that it may therefore write again.
MARK = ".descente"


def new(name: str) -> None:
    folder = Path(name)
    _require_ours(folder, lambda contents: contents <= {".git"})
    project.create(folder)
    print(f"La leçon est dans « {folder} ». Entrez-y avec cd, puis lancez « descente serve ».")


def build(name: str) -> None:
    from mkdocs.commands.build import build as build_site
    from mkdocs.config import load_config

    folder = Path(name).resolve()
    _require_ours(folder, lambda contents: not contents or MARK in contents)
    config = load_config(_config_file(), site_dir=str(folder), strict=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).write_text("« descente build » efface et réécrit ce dossier.\n", "utf-8")
    build_site(config)
    print(f"Le site est dans « {name} ».")


def serve(port: str = "8000") -> None:
    from mkdocs.commands.serve import serve as serve_site

    if not (port.isdecimal() and 0 < int(port) < 65536):
        raise BuildError(
            f"« {port} » n’est pas un numéro de port. Essayez « descente serve 8001 »."
        )
    try:
        # Before the build, which takes seconds.
        socket.create_server(("127.0.0.1", int(port))).close()
    except OSError:
        advice = f"Essayez « descente serve {int(port) + 1} »."
        raise BuildError(f"Le port {port} est déjà occupé. {advice}") from None
    print(f"Le site s’ouvrira sur http://127.0.0.1:{port}/ (Ctrl+C pour arrêter).", flush=True)
    serve_site(_config_file(), dev_addr=f"127.0.0.1:{port}", open_in_browser=True)


def _config_file() -> str:
    own = Path("mkdocs.yml")
    return str(own if own.exists() else compiled.LESSON / own)


def _require_ours(folder: Path, is_ours: Callable[[set[str]], bool]) -> None:
    if folder.exists() and not (folder.is_dir() and is_ours({f.name for f in folder.iterdir()})):
        raise BuildError(
            f"« {folder} » existe déjà et contient autre chose : rien n’a été modifié. "
            "Choisissez un autre nom de dossier."
        )


def _reword(note: logging.LogRecord) -> bool:
    """Puts MkDocs's commonest complaint in French, and drops one that our own message repeats."""
    message = note.getMessage()
    if 'not included in the "nav"' in message:
        note.args = ()
        note.msg = "\n".join(
            f"« {page} » n’est pas au menu. Dans mkdocs.yml, sous « nav: », ajoutez une ligne "
            f"comme les autres : « - Mon titre: {page} »."
            for page in message.split("\n  - ")[1:]
        )
    return "Error reading page" not in message


def main() -> None:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    from mkdocs.exceptions import Abort, MkDocsException

    logging.basicConfig(format="%(message)s")
    logging.root.handlers[0].addFilter(_reword)
    try:
        match sys.argv[1:]:
            case words if not words or {"-h", "--help"} & set(words):
                print(USAGE)
            case ["new", name]:
                new(name)
            case ["build", name]:
                build(name)
            case ["serve", *port] if len(port) < 2:
                serve(*port)
            case _:
                sys.exit(f"Cette commande est incomplète ou inconnue.\n\n{USAGE}")
    except BuildError as error:
        sys.exit(str(error))
    except Abort:
        sys.exit("Le site n’a pas été construit : corrigez ce que MkDocs signale ci-dessus.")
    except MkDocsException as error:
        sys.exit(f"Le fichier mkdocs.yml est à corriger : {' '.join(error.message.split())}")
    except OSError as error:
        sys.exit(f"Impossible d’utiliser « {error.filename} » ({error.strerror}).")
