"""The page's files: those that all games share, and those in each game's own `page` folder."""

from pathlib import Path

from voicegame import games

TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_SHARED = Path(__file__).with_name("static")


def page_files() -> dict[str, bytes]:
    """Each file by name. `games.js` and `games.css` bring in the games' scripts and styles."""
    folders = [*(games.folder(name) / "page" for name in games.NAMES), _SHARED]
    found = (file for folder in folders for file in folder.glob("*") if file.suffix in TYPES)
    files = {file.name: file.read_bytes() for file in found}
    scripts = [f'export * as {n} from "./{n}.js";\n' for n in games.NAMES if f"{n}.js" in files]
    styles = [files.get(f"{name}.css", b"") for name in games.NAMES]
    return {**files, "games.js": "".join(scripts).encode(), "games.css": b"\n".join(styles)}
