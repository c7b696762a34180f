"""What each key does. None is a letter, so that any command can also be typed out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Binding:
    key: str
    name: str
    meaning: str
    intent: str = ""
    """The command that it stands for, or else:"""
    role: str = ""
    """What it asks of the game or menu at hand."""


BINDINGS = (
    Binding("space", "Space", "keep and roll, or list your moves", role="go"),
    Binding("enter", "Enter", "keep, or yes", role="enter"),
    Binding("backspace", "Backspace", "no, or back", role="back"),
    Binding("1", "1 to 9", "choose from a list"),
    Binding("1", "1 to 4", "in a race, shout for red, blue, green or yellow"),
    Binding(",", "Comma", "my dice, or my cards", role="mine"),
    Binding(";", "Semicolon", "what do I need, or what can I do", role="need"),
    Binding("=", "Equals", "score, or health", role="standing"),
    Binding("right", "Right arrow", "time, or deals", role="time"),
    Binding("left", "Left arrow", "whose turn", "whose_turn"),
    Binding(".", "Full stop", "repeat", "repeat"),
    Binding("up", "Up arrow", "earlier narration", "earlier"),
    Binding("down", "Down arrow", "later narration", role="later"),
    Binding("escape", "Escape", "be quiet", "stop"),
    Binding("0", "Zero", "pause or continue", role="pause"),
    Binding("-", "Minus", "undo", "undo"),
    Binding("/", "Slash", "help", "help"),
    Binding("!", "Exclamation mark", "rules", "rules"),
    Binding("&", "Ampersand", "sounds", "sounds"),
    Binding("(", "Left parenthesis", "who is playing", "players"),
    Binding(")", "Right parenthesis", "who is next", "who_is_next"),
    Binding("%", "Percent", "what does that mean", "define"),
    Binding("[", "Left bracket", "slower", "slower"),
    Binding("]", "Right bracket", "faster", "faster"),
    Binding("*", "Star", "settings", "settings"),
    Binding("tab", "Tab", "open or close the microphone", role="microphone"),
    Binding(">", "Greater than", "skip ahead", "skip_ahead"),
    Binding("+", "Plus", "someone is coming or going", "change_players"),
    Binding("<", "Less than", "main menu", "main_menu"),
    Binding("#", "Hash", "quit", "quit"),
    Binding("?", "Question mark", "list the keys", role="keys"),
)
BY_KEY = {binding.key: binding for binding in BINDINGS if binding.intent or binding.role}
