"""The rules of Mythical, for a player to read."""

from companion.game import RuleBook, Ruling

RULE_BOOK = RuleBook(
    about="A cousin of gin rummy, played for money. Be first to fit your whole hand into sets and "
    "runs, helped by one card that exists only in your head, and the others pay for what they "
    "could not fit.",
    credit="Based on “Mythical: A basic set of rules for beginners”, a player's forum post. The "
    "copy used here does not name its author or the game's inventors.",
    rulings=(
        Ruling(
            "M1",
            "Players and cards",
            "Two to four people play with two packs shuffled together and the jokers taken out. "
            "Everyone gets ten cards. Since each card exists twice, a third copy anywhere in one "
            "deal is a mistake.",
        ),
        Ruling(
            "M2",
            "Sets",
            "Three or four cards of the same rank make a set. Five are too many for one, but six "
            "can be laid as two.",
            gap="The rules do not say whether twins count. Here 7♥ 7♥ 7♠ is a good set.",
            house_rule="No suit may repeat within a set, and that goes for the Mythical card too.",
        ),
        Ruling(
            "M3",
            "Runs",
            "Three, four or five neighbouring cards of one suit make a run. Lay six or more and "
            "the app divides them for you. The ace sits below the 2: A-2-3 is good, Q-K-A is not.",
        ),
        Ruling(
            "M4",
            "Counting loose cards",
            "A card outside your melds counts the number on it, and an ace or a picture counts 10. "
            "That is why the app turns down a total of 1, or one above ten times your cards.",
        ),
        Ruling(
            "M5",
            "The Mythical card",
            "Winner or loser, you may imagine one more card in one of your melds. It comes on top "
            "of your real cards, which all still have to be melded or counted. It is always free.",
            gap="The rules set no limit on what it stands for. Here it can open, close or fill a "
            "meld, even when both real copies of that card are in view.",
        ),
        Ruling(
            "M6",
            "Being out",
            "You are out if, your last throw aside, you have no loose card. You cannot get rid of "
            "cards by adding them to someone else's melds.",
        ),
        Ruling(
            "M7",
            "Misdeals",
            "Once the first card is face up, the deal stands. With too many cards you play that "
            "many to the end, and sets alone will not put you out: one meld has to be a run, with "
            "or without the Mythical card. The app judges hands of up to 14.",
            gap="The rules cover only being one card short. Here you keep dipping, and throw "
            "nothing, until you are up to ten.",
        ),
        Ruling(
            "M8",
            "Paying for a hand",
            "The winner collects from every other player: the game value, and the point value for "
            "each point left loose. Coins handed over on the spot come off what is owed. By a "
            "table ruling, the players may also move any sum from one of them to another.",
            gap="The rules do not say who owes the game value. Here all the losers do, in full, "
            "including one whose cards all meld.",
        ),
        Ruling(
            "M9",
            "Bonus",
            "Go out on real cards alone and say “bonus” as you lay them down. Each loser then owes "
            "the bonus value instead of the game value, not on top of it.",
            gap="Forget to say it, or say it when you need the Mythical card, and you simply win "
            "an ordinary game.",
        ),
        Ruling(
            "M10",
            "Stakes",
            "Agree on a value for a point, a game and a bonus. The usual choices are 50c, €1 and "
            "€2; 50c, €2 and €5; and €1, €5 and €10. You may set your own, from nothing up to "
            "€1000 each, and change them between hands.",
        ),
        Ruling(
            "M11",
            "Mixing",
            "Whenever you like, you can ask for a mix: everyone throws in and gets new cards. At a "
            "table of three or four, asking costs you the bonus value and the rest the game value "
            "each. That money is the pot, and whoever next goes out wins it. Two players mix free.",
            gap="A second mix adds to the first. The pot goes to the next winner even if only two "
            "are still playing, or the winner has just sat down.",
        ),
        Ruling(
            "M12",
            "A pot left over",
            "If you stop with money in the pot, everyone gets their own share of it back.",
            gap="The rules are silent on this. People who went home early are refunded too.",
        ),
        Ruling(
            "M13",
            "A false out",
            "There is no fine for laying down a hand that is not out. But for the rest of that "
            "deal you play with your cards showing and draw only from the deck. You can still "
            "regroup them, and still win.",
        ),
        Ruling(
            "M14",
            "A late call",
            "Throwing ends your turn. If you say “out” only afterwards, play goes once more round "
            "the table before it counts.",
            gap="The rules do not protect you while you wait. Here another player can get out "
            "first and take the hand.",
        ),
        Ruling(
            "M15",
            "Dealing and seats",
            "Cut for the first deal: low card wins it. Play begins to the left of the dealer.",
            gap="After a finished hand the deal passes to the left, and after a mix the same "
            "person deals again. People can come and go between hands, but cannot take their "
            "money out of the pot when they do.",
        ),
        Ruling(
            "M16",
            "A turn",
            "The dealer turns up one card to begin the pile, and play goes clockwise. Pick up the "
            "card showing, or dip by drawing from the deck. Then throw a card, and your turn is "
            "over. If you are out, say so and show your melds before that throw.",
        ),
        Ruling(
            "M17",
            "When the deck runs out",
            "Leave the last card thrown where it is, and make a new deck of the ones beneath it.",
            gap="The rules do not mention running out of cards.",
        ),
    ),
)
