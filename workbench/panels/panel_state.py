"""A panel's whole state as plain data."""

from typing import Any

import pydantic

from workbench.battlefield.types import explained
from workbench.board.own_table import rules_of as rules_of_table
from workbench.board.own_table import table_in as pasted_table
from workbench.engine import Ruleset
from workbench.engine.errors import InputError
from workbench.files.house_rule_files import as_toml
from workbench.project.files import SavedTable, rules_from, table_as_data, table_from

__all__ = ["PanelState", "pasted_table", "read_state", "rules_as_data", "rules_of_table"]


class PanelState(pydantic.BaseModel, extra="forbid"):
    game: str = ""
    house_rules: str = ""
    table: SavedTable | None = None
    battlefield: dict[str, Any] | None = None
    inputs: dict[str, Any] = {}

    def rules(self, present: Ruleset) -> Ruleset:
        """The present rules if they are those described, since rules written in code are not data."""
        if self.model_dump(include={"game", "house_rules", "table"}, exclude_defaults=True) in (
            {},
            rules_as_data(present),
        ):
            return present
        return (
            rules_of_table(table_from(self.table)) if self.table else rules_from(self.game, self.house_rules)
        )


def rules_as_data(rules: Ruleset) -> dict[str, Any]:
    if table := pasted_table(rules):
        return {"table": table_as_data(table)}
    return {"game": rules.game.name} | ({"house_rules": as_toml(rules)} if rules.is_variant else {})


def read_state(state: object) -> PanelState:
    try:
        return PanelState.model_validate(state)
    except pydantic.ValidationError as error:
        raise InputError(explained(error, "state")) from None
