"""Plain phrases and commands, in both languages, and the intents that they stand for."""

import pytest

from assistant.language.table.words import condition_synonyms
from assistant.model import campaign_intents as campaign
from assistant.model import character_intents as characters
from assistant.model.campaign_intents import Correct, Gm, SetOption, Usage
from assistant.model.character_intents import Carry, ChangePool, Condition, Rest, SaveRoll, TurnOrder
from assistant.model.intent import OverLimit, Unclear
from assistant.model.requests import Modifier
from tests.language.reading import EMPTY
from tests.table_phrases.reading import BUSY, cases, meaning, understood


def valued(action, name, value):
    return Condition(action, name, value, condition_synonyms(name))


IN_A_GROUP = cases(
    (campaign.Help(), "/start | /aiuto | !HELP | /help@RegistaBot | /start@RegistaBot from-a-link"),
    (campaign.Help("characters"), "/aiuto schede | /help sheets | /help schede"),
    (campaign.SetLanguage(), "/lingua | /language"),
    (campaign.SetLanguage("en"), "/lingua en | /lingua inglese | /lingua English | imposta la lingua in inglese"),
    (campaign.SetLanguage("it"), "/language it | set the language to Italian | lingua: italiano"),
    (campaign.SetLanguage("auto"), "/lingua auto | /language auto"),
    (SetOption(), "/opzioni | /options | mostra le opzioni"),
    (
        SetOption("no_sprint"),
        "/opzioni senza scatto on | /options no_sprint on | /options no sprint | disattiva lo scatto",
    ),
    (SetOption("no_sprint", False), "/opzioni senza scatto off | /options sprint on | /options no sprint off"),
    (SetOption("no_hiking"), "giochiamo senza marcia | /options no hiking on | turn off hiking"),
    (SetOption("naturals"), "/opzioni naturali sì | enable natural 20 and 1 | attiva l'opzione 20 naturale"),
    (SetOption("relay", False), "/opzioni inoltro off | relay off | spegni l'inoltro"),
    (campaign.OpenRule(), "/regola | /rules"),
    (campaign.OpenRule("il salto"), "/regola il salto"),
    (campaign.OpenRule("critical_success"), "/rule critical_success"),
    (
        campaign.AddCard("Fortuna", "si ritira 1 volta, qui."),
        "nuova regola Fortuna: si ritira 1 volta, qui. | /regola Fortuna: si ritira 1 volta, qui.",
        "regola della casa: Fortuna: si ritira 1 volta, qui. | /addrule Fortuna\nsi ritira 1 volta, qui.",
    ),
    (campaign.RemoveCard("Fortuna"), "elimina la regola Fortuna | /togliregola Fortuna | delete house rule Fortuna"),
    (Gm("show"), "/gm | chi è il master? | who's the GM?"),
    (Gm("claim"), "sono il GM | Ok, faccio io il master stasera! | I'm the GM | I’ll be your DM tonight | /gm io"),
    (Gm("resign"), "non sono più il GM | I step down as GM | /gm lascio"),
    (Gm("hand_over"), "sei tu il master | you are the GM now"),
    (
        Gm("hand_over", "Bea"),
        "passo il ruolo di GM a Bea | Bea è il nuovo master | il GM è Bea | nomino Bea GM | /gm Bea | /gm @Bea",
        "make Bea the GM | Bea is now the GM | hand the GM role over to Bea",
    ),
    (campaign.Consent(True), "tiro | accetto! | /accetto | I accept | roll | /accept"),
    (campaign.Consent(False), "rifiuto | no, lascia stare | never mind | /decline"),
    (campaign.ShowSecrets(), "/segreti | mostrami i tiri segreti | secret rolls"),
    (campaign.Reveal(), "/rivela | rivela l'ultimo tiro | reveal it"),
    (campaign.Reveal(12), "/rivela 12 | rivela il tiro #12 | reveal roll 12"),
    (campaign.PickTable(), "/tavolo | /table"),
    (campaign.PickTable("2"), "/tavolo 2"),
    (campaign.PickTable("La Compagnia"), "/table La Compagnia"),
    (campaign.History(), "/storico | storico | mostra gli ultimi tiri | show me the roll history | !history"),
    (campaign.History(5), "/storico 5 | ultimi cinque tiri | last 5 rolls | /history 5"),
    (campaign.History(None, "Ada"), "storico di Ada | /history Ada | Ada's history"),
    (campaign.Why(), "perché? | perche | ma perchè?? | why? | /perché | spiegami il tiro | perché 12?"),
    (campaign.Why(12), "/perche 12 | /why #12 | spiega il tiro 12"),
    (campaign.Again(), "/ancora | /again | tiro di nuovo | roll again"),
    (
        Correct((Modifier(-2),)),
        "ah no, era a -2 | era -2 | ops, meno due | scusa era un malus di 2 | /correggi -2 | era -2, non -3",
        "oops, it was at -2 | sorry, that should have been –2 | make that -2 | /correct -2",
    ),
    (Correct((Modifier(-2, "buio"), Modifier(1, "mira"))), "no aspetta, era -2 per il buio e +1 per la mira"),
    (Correct((Modifier(1, "aim"),), adds=True), "I forgot the +1 for aim | oops, add +1 aim"),
    (Correct((Modifier(-2),), adds=True), "ho dimenticato il -2 | dimenticavo un -2 | aggiungi un -2"),
    (Correct(()), "ah no, era senza malus | /correct no modifiers"),
    (Correct(level=13), "ah no, Scassinare era 13 | era 13, non 12 | oops, my skill is 13 | /correggi 13"),
    (Correct(target=15), "ah no, la CD era 15 | wait, the DC was 15 | /correct DC 15"),
    (campaign.Stats(), "/statistiche | statistiche | show stats"),
    (campaign.Stats("Ada"), "/stats Ada | le statistiche di Ada | Ada's stats"),
    (campaign.Stats(asks_if_rigged=True), "ma i dadi sono truccati? | are the dice rigged?"),
    (campaign.Export(), "/esporta | /export | esporta tutto"),
    (campaign.Export("log"), "/esporta storico | export the log"),
    (campaign.Export("sheets"), "esporta la mia scheda | /export sheets"),
    (campaign.ForgetMe(), "/dimenticami | /forgetme | cancella i miei dati"),
    (campaign.ForgetMe(confirmed=True), "/dimenticami conferma | /forgetme confirm"),
    (campaign.Link(), "/collega | /link | collega questa chat"),
    (campaign.Link("4D6K3ABCDE"), "!collega 4D6K3ABCDE | /link `4D6K3ABCDE` | collega 4D6K3ABCDE"),
    (campaign.Unlink(), "/scollega | unlink this room"),
    (campaign.JoinAccounts(), "/unisci | unisci i miei account | join my accounts"),
    (campaign.JoinAccounts("abcdefghjk"), "/join abcdefghjk"),
    (characters.ShowSheet(), "/scheda | mostrami la mia scheda | my sheet please | quanti PF ho? | /pf"),
    (characters.ShowSheet("Mirtilla"), "scheda Mirtilla | fammi vedere la scheda di Mirtilla | show Mirtilla's sheet"),
    (characters.ShowSheet("Orco"), "/png Orco | /sheet Orco | scheda dell'Orco"),
    (characters.ListSheets(), "/schede | elenca i personaggi | list characters"),
    (
        characters.RenameSheet("Mirta", "Mirtilla"),
        "rinomina Mirtilla in Mirta | /rename Mirtilla to Mirta | /rinomina Mirtilla Mirta",
    ),
    (
        characters.RenameSheet("Mirta"),
        "/rinomina Mirta | rinomina la mia scheda in Mirta | rename my character to Mirta",
    ),
    (
        characters.SwitchSheet("Sir Bruno"),
        "/usa Sir Bruno | gioco con Sir Bruno | switch to Sir Bruno | usa la scheda di Sir Bruno",
    ),
    (characters.SwitchSheet("Il Grigio"), "usa Il Grigio"),
    (
        characters.DeleteSheet("Orco"),
        "elimina la scheda dell'Orco | /elimina Orco | delete npc Orco | delete Orco's sheet",
    ),
    (characters.DeleteSheet(), "cancella la mia scheda | /delete sheet"),
    (characters.RemoveTrait("Armi da fuoco", "guns"), "togli Armi da fuoco dalla scheda | /togli Armi da fuoco"),
    (
        characters.RemoveTrait("Stealth", "stealth", "Orco"),
        "remove Stealth from the sheet of Orco | remove Stealth from Orco's sheet",
    ),
    (characters.RememberLevel(), "/ricorda | ricordalo | remember it"),
    (characters.BadSheet("no_file"), "/importa | !import"),
    (
        ChangePool("ambiguous", -2),
        "perdo 2 PF | Perdo due pf. | -2 PF | /pf -2 | spendo 2 PF per la corsa | toglimi 2 PF",
    ),
    (ChangePool("fp", -1), "perdo un punto fatica | I lose 1 FP | /fp -1 | I spend a fatigue point"),
    (ChangePool("hp", -5), "subisco 5 danni | prendo 5 PD | I take 5 damage | /hp -5 | ho perso 5 punti ferita"),
    (ChangePool("hp", 3), "recupero 3 PD | mi curo di 3 punti ferita | I regain 3 HP | I heal 3 hp | /pd +3"),
    (
        ChangePool("hp", -3, "Orco"),
        "l'Orco perde 3 PD | togli 3 PD all'Orco | Orco -3 PD | Orco takes 3 damage | /hp Orco -3 | /pd -3 Orco",
    ),
    (ChangePool("hp", 3, "Mirtilla"), "cura Mirtilla di 3 PD | Mirtilla recovers 3 HP | heal Mirtilla for 3 HP"),
    (
        Rest(1200),
        "riposo 20 minuti | mi riposo per venti minuti | I rest for 20 min | /riposo 20 | 20 minuti di riposo",
    ),
    (Rest(5400), "riposo un'ora e mezza | riposo 1 ora e 30 minuti | I rest an hour and a half | /rest 1.5 h"),
    (Rest(1800, "Mirtilla"), "Mirtilla si riposa mezz'ora | Mirtilla rests for half an hour"),
    (
        Carry(30),
        "porto 30 kg | porto trenta chili di equipaggiamento | I'm carrying 60 lbs | /carico 30 | my load is 30 kg",
    ),
    (Carry(2.5, True), "raccolgo 2,5 kg | I pick up 5 pounds | /carry +2.5"),
    (Carry(-5, True, "Orco"), "Orco posa 5 kg | Orco drops 5 kg"),
    (Carry(0), "non porto più niente | /carry 0"),
    (characters.Undo(), "/annulla | annulla | no, annulla! | undo that | puoi annullare l'ultima modifica?"),
    (
        SaveRoll("fendente", "2d+1"),
        "salva fendente: 2d+1 | salva fendente 2d+1 | salva 2d+1 come fendente | /save fendente = 2d+1",
        'save 2d+1 as "fendente" | salva il tiro fendente: 2d+1',
    ),
    (SaveRoll("colpo basso", "Spada 14 -2"), "salva colpo basso: Spada 14 -2 | salva Spada 14 -2 come colpo basso"),
    (SaveRoll("boom", "3d6!"), "/salva boom: 3d6!"),
    (characters.ForgetRoll("colpo"), "dimentica colpo | elimina il tiro salvato colpo | /forget colpo"),
    (characters.ListSavedRolls(), "/salvati | i miei tiri salvati | saved rolls"),
    (Condition("list"), "/condizioni | condizioni | show conditions"),
    (valued("define", "buio", -5), "condizione buio -5 | Condizione: buio, malus 5 | /condition buio = −5"),
    (Condition("define", "fighting on ice", -2), "condition fighting on ice -2"),
    (
        Condition("on", "buio"),
        "attiva buio | attiva la condizione buio | buio per tutta la scena | /condizione buio on",
    ),
    (valued("on", "nebbia", -2), "condizione nebbia -2 per tutti | /scena nebbia -2 | attiva nebbia -2"),
    (Condition("off", "dark"), "turn off dark | clear dark | condition dark off | turn dark off"),
    (Condition("off"), "togli tutte le condizioni | clear conditions | /scena off"),
    (Condition("delete", "buio"), "elimina la condizione buio | /delete buio"),
    (TurnOrder("start"), "ordine di turno | tirate l'iniziativa! | turn order | /iniziativa | /turni inizia"),
    (
        TurnOrder("start", (("Orco 2", 5.5), ("Lupo", 6))),
        "ordine di turno: Orco 2 5,5, Lupo 6 | /turns Orco 2 5.5 and Lupo 6",
    ),
    (TurnOrder("start", (("Lupo", 2), ("Goblin", -1)), "d20"), "iniziativa: Lupo +2, Goblin -1"),
    (TurnOrder("start", (), "d20"), "/turni d20"),
    (TurnOrder("show"), "/turni | a chi tocca? | whose turn is it?"),
    (TurnOrder("next"), "prossimo | ok, il prossimo! | next | /next | fine turno"),
    (TurnOrder("end"), "fine del combattimento | end combat | /turni fine"),
    (
        TurnOrder("add", (("Lupo", 6),)),
        "aggiungi Lupo 6 ai turni | add Lupo 6 to the turn order | /turni aggiungi Lupo 6",
    ),
    (
        TurnOrder("remove", (("Lupo", None),)),
        "togli il Lupo dai turni | remove Lupo from initiative | /turns remove Lupo",
    ),
    (Gm("resign"), "/gm resign"),
    (Correct((Modifier(-2),)), "no, era a meno due | il malus era 2 | the penalty was -2"),
    (Correct(level=13), "ah no, ho 13"),
    (Rest(1800), "mi riposo una mezz'oretta | I take a 30 minute rest"),
    (ChangePool("hp", -5, "Orco"), "5 danni all'Orco | faccio 5 danni all'Orco | deal 5 damage to Orco"),
    (characters.ShowSheet("Orco"), "quanti PD ha l'Orco? | how many HP does Orco have left?"),
    (SaveRoll("colpo di spada", "Spada 14, se colpisco 2d"), 'salva come "colpo di spada": Spada 14, se colpisco 2d'),
    (valued("define", "luce fioca", -3), "condizione luce fioca a -3 | set condition luce fioca to -3"),
    (valued("define", "buio", -5), "condizione -5 buio"),
    (Condition("off", "buio"), "non è più buio | togli il buio"),
    (TurnOrder("start"), "roll initiative!"),
    (characters.ShiftLevel("Scassinare", "lockpicking", 4), "alza Scassinare di 4"),
    (characters.Together((ChangePool("ambiguous", -2), ChangePool("hp", -3))), "perdo 2 PF e 3 PD"),
    (Usage("forget", "boh"), "/dimentica boh"),
    (Usage("rest", "tanto"), "/riposo tanto"),
    (Usage("fp", "2"), "/pf 2"),
    (Usage("language", "klingon"), "/lingua klingon"),
    (Usage("roll"), "/tira | /r"),
    (Usage("history", "/storcio", misspelt=True), "/storcio"),
    (Unclear("modifier_sign", "buio 5"), "/condizione buio 5"),
    (Unclear("fraction", "1,5"), "/pf -1,5"),
    (OverLimit("number"), "/pf -99999999999999999999999"),
)

ONLY_WHEN_ADDRESSED = cases(
    (campaign.Help(), "aiuto! | cosa sai fare? | help | what can you do?"),
    (campaign.SetLanguage("en"), "parla inglese | puoi rispondere in inglese? | speak English please"),
    (campaign.Consent(True), "sì | ok | yes"),
    (campaign.Consent(False), "no | nope"),
    (campaign.Again(), "ancora | again"),
    (campaign.ForgetMe(), "dimenticami | forget me"),
    (
        campaign.Stats(asks_if_rigged=True),
        "questi dadi sono truccati! | i tuoi dadi sono rotti o cosa? | is the RNG broken?",
    ),
    (campaign.PickTable("2"), "tavolo 2"),
    (characters.ShowSheet("Gino"), "scheda Gino"),
    (characters.DeleteSheet("Orco"), "elimina l'Orco"),
    (Usage("", "!meteo"), "!meteo Bologna"),
    (Usage("roll", "!poll", misspelt=True), "!poll"),
)


@pytest.mark.parametrize(("text", "intent"), IN_A_GROUP)
def test_counts_in_a_group_and_when_addressed(text, intent):
    assert meaning(text) == intent
    assert meaning(text, addressed=True) == intent


@pytest.mark.parametrize(("text", "intent"), ONLY_WHEN_ADDRESSED)
def test_counts_only_when_addressed(text, intent):
    assert meaning(text) is None
    assert meaning(text, addressed=True) == intent


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("perdo 2 PF", "has_sheet"),
        ("riposo 20 minuti", "has_sheet"),
        ("porto 30 kg", "has_sheet"),
        ("Orco perde 2 PD", "characters"),
        ("prossimo", "turn_order_runs"),
        ("perché?", "has_roll_in_view"),
        ("ah no, era a -2", "has_roll_in_view"),
        ("accetto", "awaits_answer"),
        ("rivela", "is_gm"),
        ("attiva buio", "conditions"),
    ],
)
def test_unaddressed_it_needs_its_context(text, needs):
    assert meaning(text, EMPTY) is None
    assert meaning(text, EMPTY, **{needs: BUSY[needs]}) is not None


@pytest.mark.parametrize(
    ("text", "lang"),
    [("sono il GM", "it"), ("I am the GM", "en"), ("/aiuto", "it"), ("/help", "en"), ("/start", None), ("/gm", None)],
)
def test_the_language_is_told_only_when_the_words_show_it(text, lang):
    assert understood(text).lang == lang


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("/r 3d6!", "DiceRoll"),
        ("!2d6+1", "DiceRoll"),
        ("/tira Scassinare 9 -5", "SuccessRoll"),
        ("/odds 12 -3", "Odds"),
        ("/segreto Percezione 12", "Secret"),
        ("/party Perception -2", "PartyRoll"),
        ("/chiedi a Sir Bruno Percezione", "CallForRoll"),
        ("/sfida Mirtilla FO 12", "Challenge"),
    ],
)
def test_game_commands_are_read_as_game_phrases(text, kind):
    assert type(meaning(text, awaits_answer=False)).__name__ == kind


@pytest.mark.parametrize(
    ("text", "kind"), [("/confronto 12 contro 13", "quick"), ("/confronto regolare 12 contro 13", "regular")]
)
def test_a_contest_command_is_quick_unless_it_says_otherwise(text, kind):
    assert meaning(text).kind == kind


def test_a_player_who_tells_the_damage_that_they_deal_gets_no_reply():
    assert meaning("faccio 5 danni all'Orco", is_gm=False) is None


def test_a_bare_mention_gets_help():
    assert meaning("", addressed=True) == campaign.Help()


def test_an_unknown_command_with_our_name_is_answered():
    assert meaning("/meteo@RegistaBot") == Usage("", "/meteo@RegistaBot")


def test_a_number_answers_an_open_question_before_it_corrects_a_roll():
    assert meaning("it's 12", addressed=True) is None
    assert meaning("it was 12", addressed=True, awaits_answer=False) == Correct(level=12)
