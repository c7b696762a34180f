"""Game of Sugar explained: its rules for a child, its words and its sounds."""

SPOKEN_RULES = (
    "Everybody starts with one candy, some cards and some health. You want all four candies!",
    "On your turn, I tell you what your cards can do. You can hit someone, which takes away their"
    ' health. Say "hit" and their name. Or you can get your own health back: say "heal me". If'
    ' you don\'t like your cards, say "swap everything".',
    "When someone has no health left, they are out. Whoever hit them last takes their candy. With"
    " three players, a dummy holds the fourth candy. It never hits back.",
    'You can make friends, too. Before you move, say "a truce with" and a name. If they say yes,'
    " you both promise not to hit each other for two rounds. You can break a promise, but"
    " everyone will hear about it!",
    'The last one left has all the candy, and wins. If you get lost, ask "what should I do?"',
)

GLOSSARY = {
    "dummy | dummies": "With three players, the dummy holds the fourth candy. It never plays, and"
    " must be knocked out too.",
    "pact | pacts | alliance | split": "A pact is two players against a third. Whichever of the two"
    " knocks that player out shares the candy. It is the one deal that can't be broken.",
    "truce": "In a truce, two players promise not to attack each other for two rounds."
    " It can be broken, but everyone will hear.",
    "bargain | bargains": "A bargain is a promise for a promise, such as: I'll heal you if you hit"
    " the dummy. Either of you can break it.",
    "counter offer | counter | counteroffer": "When you're offered a deal, you may change it once."
    " Say: make it one. Or: only if you heal me.",
    "betrayal | betray | betrayed | betrays": "A betrayal is a broken promise, or an attack on a"
    " partner. It's allowed, but bots never forget it.",
    "trade | trades | trading": "In a trade, two players exchange cards, card for card.",
    "promise | promises": "A promise is your word to heal or hit someone by the end of your next"
    " turn, or to leave them alone. It can be broken, but everyone will hear.",
    "deal | deals | offer": "A deal is a truce, a bargain, a pact, a trade or a promise. Offer one"
    " in your turn, before you move.",
    "knock out | knockout | knocked out | out": "With no health left you are knocked out, and"
    " whoever hit you last takes your candy.",
    "double | doubles | single | square | squares": "A double card counts two, and a single one.",
    "swap | swapping | discard": "To swap is to throw away any of your cards and draw new ones."
    " It takes your turn.",
    "purple": "Purple cards attack anyone.",
    "orange": "Orange cards heal anyone, until only two players are left.",
    "candy | candies | sweets": "Everyone starts with one candy. Knock someone out to take"
    " theirs. All four win the game.",
    "heal | healing | heals": "Healing gives health back. Your own colour heals you, and orange"
    " heals anyone.",
    "attack | hit | attacking | damage": "An attack takes health away. A player's own colour hits"
    " them, and purple hits anyone.",
    "health | life | lives": "Health is how many more hits you can take. With none, you are out.",
    "hand | open hands | secret hands": "Your hand is the cards that you hold. Open hands are read"
    " aloud, and secret ones only to you.",
}

SOUNDS = {
    "attack": "An attack.",
    "heal": "Healing.",
    "swap": "Cards swapped.",
    "deal": "A deal.",
    "betrayal": "A betrayal.",
    "knockout": "A knock-out.",
    "candy": "Candy won.",
}
