"""What the signs in attempts are called now. An attempt keeps the name that its sign had at the time."""

from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from tutor.classroom.store import ClassStore
from tutor.model.lexicon import Lexicon

SignName = tuple[str, str]
"""The lexicon's name and the gloss."""
Noted = dict[str, tuple[SignName, SignName]]
"""By a sign's id: its name in the latest attempt, and in its lexicon when that was last in use."""

_SETTING, _NOTED = "renamed signs", TypeAdapter(Noted)


def current_names(named: Iterable[tuple[str, str, str]], noted: Noted, lexicon: Lexicon | None) -> dict[str, SignName]:
    """Each sign's name by its id. A noted name holds until an attempt brings a newer name."""
    names = _latest(named)
    names |= {id_: new for id_, (old, new) in noted.items() if names.get(id_) == old}
    if lexicon:
        names |= {id_: (lexicon.name, sign.gloss) for id_, sign in lexicon.by_id.items() if id_ in names}
    return names


def noted_names(store: ClassStore) -> Noted:
    try:
        return _NOTED.validate_json(store.setting(_SETTING, "{}"))
    except ValidationError:
        return {}


def note_names(store: ClassStore, lexicon: Lexicon) -> None:
    """Note the names of renamed signs, so that reports keep them once another lexicon is in use."""
    named, before = store.sign_names(), noted_names(store)
    latest, current = _latest(named), current_names(named, before, lexicon)
    noted = {id_: (latest[id_], name) for id_, name in current.items() if name != latest[id_]}
    if noted != before:
        store.save_setting(_SETTING, _NOTED.dump_json(noted).decode())


def _latest(named: Iterable[tuple[str, str, str]]) -> dict[str, SignName]:
    return {id_: (source, gloss) for id_, source, gloss in named}
