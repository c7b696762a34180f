"""One good move, from what that seat may know."""

from dataclasses import replace

from voicegame.contract.game import Move
from voicegame.engine.rules import Chance
from voicegame.games.sugar import sentences
from voicegame.games.sugar.asking import Understood, ask
from voicegame.games.sugar.bot import bot
from voicegame.games.sugar.wording import SugarScene
from voicegame.language.phrasebook import Intent


def hint(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    # A bot that has made its offer, and has none to answer, plays a card.
    view = replace(scene.view_of(seat), offers=(), offered=("pact",))
    plan = bot(view, seat, "sharp", Chance(scene.setup.seed))
    assert plan, "Only the mover is given a hint."
    return ask(
        scene,
        f"How about: {sentences.words_for(plan, seat, scene)}?",
        lambda answer: (
            Move(plan.name, plan.args, seat, agreed=True) if answer.name == "yes" else None
        ),
        private=True,
    )
