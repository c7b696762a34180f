"""Bake-Off explained: its rules for a child, its words and its sounds."""

SPOKEN_RULES = (
    "You are bakers! Each card is a recipe, like pancakes: two eggs and flour. You have four dice,"
    " with ingredients in place of numbers.",
    'On your turn, say "roll". When you get something that you need, say "keep". Then roll again,'
    " as often as you like. Get everything, and you win a point and start the next recipe. Be"
    " quick! When the timer rings, it is the next baker's turn.",
    "Some cards are races, worth two points. Everybody's dice roll at once. Each ingredient that"
    " you get plays a note on your own instrument. When you have them all, your bell rings. Then"
    ' shout "Bake-Off!" The first to shout wins. But wait for your bell, or your dice freeze!',
    "Watch out for Overbaked cards. They end your turn, and the next baker gets your spare time.",
    'When the baking is over, whoever has the most points wins. If you get lost, just say "help".',
)

GLOSSARY = {
    "overbaked | over baked": "An Overbaked card ends your turn at once. The next player gets"
    " your spare time.",
    "roll off | rolloff": "When I can't tell who won a race, those players roll one die each,"
    " until only one of them shows an ingredient of the recipe.",
    "lucky die | lucky dice | lucky": "After six rolls running with nothing, a young child's next"
    " roll always has something.",
    "wrong claim | claim": "If a race went to the wrong player, say wrong claim before the next"
    " roll, and the card is given back.",
    "frozen | freeze | too soon": "Shout before your bell, and your dice freeze for two seconds.",
    "head start": "With a head start, your shout in a race counts as a little earlier than it was.",
    "auto keep | autokeep": "With auto-keep, I set aside the dice that you need. You only roll.",
    "tie break | tiebreak | tie | tied": "If the leaders are level at the end, one race decides.",
    "burnt | burn | burned": "In Hot Oven, the ring or an Overbaked card burns all that you have"
    " not served, and it scores nothing.",
    "serve | serving | serves": "In Hot Oven, serving scores all that is in the oven, and ends"
    " your turn.",
    "hot oven | oven": "In Hot Oven, what you bake waits in the oven. Serve it to score and end"
    " your turn, or risk another card. The ring, or an Overbaked card, burns it all.",
    "challenge": "In the challenge you are one team. Take a recipe each in turn, and bake all you"
    " can in three minutes.",
    "practice": "Practice has no timer and no races. You bake one recipe each in turn.",
    "race style | table style | seats style": "In the table style, dice roll by themselves in a"
    " race. In the seats style, each of you rolls with your own word or key.",
    "real dice": "With real dice you roll your own. I read the cards, and keep time and score.",
    "solo bake | solo": "A Solo Bake is a recipe for one point. Only you roll for it.",
    "bell | bells | race bell": "In a race, your bell rings when you have every ingredient. Then"
    " shout Bake-Off!",
    "notes | note | instrument | xylophone | guitar | bird whistle": "In a race, each ingredient"
    " that you get plays a higher note on your own instrument. Say sounds to hear them.",
    "race | races": "In a race everyone rolls at once. After your bell, shout Bake-Off. The first"
    " to shout wins two points.",
    "bake off": "Bake-Off is the dice game: roll for the ingredients of a recipe. It is also what"
    " you shout to win a race.",
    "ring | timer | time's up": "Your turn lasts until the timer rings.",
    "round | rounds": "A round is one turn for each player.",
    "keep | keeping | kept | keep and roll": "Keep sets aside the dice that the recipe needs, so"
    " that you roll only the rest. Keep and roll does both at once.",
    "got | need": "Got is what you have just rolled that the recipe wants. Need is what it lacks.",
    "points | point": "A recipe on your own turn is one point, and a race is two. Most wins.",
    "recipe | recipes": "A recipe is a card, with the ingredients that you must roll to win it.",
    "ingredient | ingredients | face | faces | dice | die": "Each die has six ingredients: egg,"
    " milk, butter, sugar, flour and chocolate.",
    "roll | rolling": "Say roll, and I throw the dice that you have not kept.",
}

SOUNDS = {
    "card": "A new recipe.",
    "dice dice-2 dice-3": "Dice rolling.",
    "match": "A roll with something that you need.",
    "no-match": "A roll with nothing.",
    "keep": "Dice kept.",
    "take": "A recipe won.",
    "tick tick tick": "The last ten seconds.",
    "ring": "The timer's ring.",
    "overbaked": "An Overbaked card.",
    "race": "A race card.",
    "miss-{seat} note-{seat}-1 note-{seat}-2 note-{seat}-3 note-{seat}-4 bell-{seat}": (
        "In a race, {name}'s miss, notes and bell."
    ),
}
