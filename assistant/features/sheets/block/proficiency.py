"""Works out the bonus of a 5e skill or save that a sheet only names."""

from assistant.language.skills import trait_key
from assistant.model.names import displayable
from assistant.model.sheet import Sheet, Trait
from assistant.rules.character import SAVE, SCORES
from assistant.rules.d20 import ABILITY_OF, proficiency_bonus


def proficient_in(name: str, sheet: Sheet, is_a_save: bool = False, level: int = 1) -> Trait | None:
    """None unless the sheet has the score that it goes by."""
    key = trait_key(name)
    ability = key if is_a_save and key in SCORES else ABILITY_OF.get(key)
    modifier = next((each.level for each in sheet.traits if each.key == ability), None)
    if modifier is None:
        return None
    title = displayable(name[:1].upper() + name[1:])
    return Trait(title, key + SAVE * (key == ability), modifier + proficiency_bonus(level), kind="bonus")
