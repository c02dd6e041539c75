"""Messages that never repeat, so that no cache can answer for the code. Every run gets the same ones."""

import random
from itertools import count, cycle, product

CHATS = 500
PLAYERS = 4

SKILLS = (
    "Scassinare, Furtività, Nuotare, Spadone, Arco, Cavalcare, Diplomazia, Raggirare, Borseggio, Acrobazia, "
    "Pronto Soccorso, Sopravvivenza, Osservare, Cercare, Trappole, Intimidire, Coltello, Rissa, Recitare, Alchimia, "
    "Percezione, Volontà, Seguire Tracce, Navigazione, Pedinare, Travestimento, Cucina, Araldica, Scudo, Balestra"
)
REASONS = (
    "al buio, nella nebbia, sotto la pioggia, per la fretta, senza attrezzi, con il vento, nel fango, per le ferite, "
    "per il freddo, nella folla, al chiaro di luna, per il rumore, nel fumo, per la stanchezza, sul ghiaccio"
)
SUBJECTS = "il nano, la guardia, Mirtilla, l'oste, il mio mago, quel mercante, the innkeeper, our ranger, la strega"
DEEDS = (
    "entra in taverna, ha perso la mappa, non si fida di noi, vuole più oro, dorme ancora, guarda dalla finestra, "
    "ieri ha tirato malissimo, walks away slowly, si nasconde dietro le casse, ordina 2 birre, ride di gusto"
)
TIMES = (
    "prima dell'alba, come al solito, ahah, mentre piove, per la terza volta, lol, secondo me, di nuovo, a quanto pare"
)
ASIDES = (
    "ragazzi, comunque, aspetta, allora, ok, intanto, boh, occhio, ah, niente, vabbè, ecco, dunque, poi, però, "
    "insomma, oh, guardate, sentite, raga, wait, so, well, anyway, meanwhile"
)
ENDINGS = ("", "!", "...", " 😂", "?", ".")
WORKED_QUESTIONS = (
    "con 16 PD quanti danni servono per storpiare un braccio, che parata ho con abilità 15, "
    "9 danni da taglio contro RD 3 quanti PD sono, che malus ha la seconda parata, "
    "quanto cura il pronto soccorso a LT 5, "
    "quanto dà la ritirata alla schivata, che malus ho a colpire il collo, "
    "cosa tiro per riprendermi dallo stordimento, "
    "how much move do I keep at heavy encumbrance, what is the bonus for firing 10 shots, "
    "how much injury is 5 crushing to the skull, what is the penalty to defend while kneeling, "
    "how much does a spell that costs 5 cost at skill 20, what does a reaction roll of 14 mean, how does a feint work"
)
QUESTIONS = (
    "come funzionano i critici, quando è un fallimento critico, posso riprovare ad aprire la serratura, "
    "cos'è il margine di successo, come funziona un confronto rapido, quando tira in segreto il GM, "
    "cosa succede se cado mentre scalo, come si calcola l'abilità effettiva, come si arrotondano le frazioni, "
    "quando non serve tirare, come funziona il confronto regolare, come si sommano i moltiplicatori, "
    "who wins if we both fail, how do critical successes work, what is the margin of victory, how does swimming work, "
    "when does the GM roll in secret, how do modifiers stack, how does hiking work, what is effective skill"
)


def dice():
    for bonus, pool in zip(count(1), cycle(("1d20", "3d6", "4d6kh3", "2d8+1d6"))):
        yield f"{pool}+{bonus}"


def phrases(verb="tiro"):
    return _shuffled(verb + " {} {} {} {:+}", SKILLS, range(9, 19), REASONS, (-5, -4, -3, -2, -1, 1, 2, 3))


FOES = "Orco, Troll, Goblin, Lupo, Ghoul, Ogre, Bandito, Scheletro, Ratto, Drago, Gnoll, Ragno, Orso"
PLACES = "alla gamba, al braccio, al collo, alla mano, al piede, al torso"
_FIGHTER = "FO 12, DE 13, IN 10, SA 11, Spada 19 1d+3 taglio, Furtività 12; RD 2"


def battlefield():
    """Four players, a GM and 26 NPCs, then attacks. The GM passes the turn after every fourth."""
    table = {"chat": "field", "addressed": True}
    gm = table | {"user": "gm", "name": "Gina"}
    foes = [f"{kind} {number}" for kind in FOES.split(", ") for number in (1, 2)]
    players = [table | {"user": name, "name": name} for name in ("Ada", "Bea", "Ivo", "Ugo")]
    yield gm | {"text": "/gm io"}
    yield from (player | {"text": f"/scheda Sir {player['name']}: {_FIGHTER}"} for player in players)
    yield from (gm | {"text": f"/png {foe}: {_FIGHTER}"} for foe in foes)
    yield gm | {"text": "/iniziativa"}
    attacks = _shuffled("attacco {} {} con la spada {} {:+}", ", ".join(foes), PLACES, REASONS, (-3, -2, -1, 1, 2))
    for player, text in zip(cycle(players), attacks):
        yield player | {"text": text}
        if player is players[-1]:
            yield gm | {"text": "/prossimo"}


def chatter():
    return _shuffled("{} {} {} {}{}", ASIDES, SUBJECTS, DEEDS, TIMES, ENDINGS)


def worked_questions():
    return _shuffled("{}, {}{}", ASIDES, WORKED_QUESTIONS, ("?", "??", " ?", "", "? 🤔"))


def questions():
    return _shuffled("{}, {}{}", ASIDES, QUESTIONS, ("?", "??", " ?", "", "? 🤔"))


def pipe_lines(texts, *, chats=CHATS, addressed=True):
    """A whole line passes as it is. There is no `id`: a caller adds one where messages are to be remembered."""
    for number, text in enumerate(texts):
        turn, chat = divmod(number, chats)
        if isinstance(text, dict):
            yield text
            continue
        yield {
            "text": text,
            "chat": f"c{chat}",
            "user": f"u{chat}-{turn % PLAYERS}",
            "name": "Ada",
            "addressed": addressed,
        }


def _shuffled(template, *choices):
    lists = [choice.split(", ") if isinstance(choice, str) else choice for choice in choices]
    texts = [template.format(*parts) for parts in product(*lists)]
    random.Random(0).shuffle(texts)
    return iter(texts)
