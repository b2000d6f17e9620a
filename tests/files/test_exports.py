"""Who may take what away, and users' text in it."""

import pytest

from tests.files.samples import picture, scene
from wideturn.files import markdown
from wideturn.rules.model.terms import Term
from wideturn.table.commands import messages
from wideturn.table.log.lines import Line, Sum


@pytest.mark.parametrize("key", ["player_key", "screen_key", "code"])
def test_only_the_gm_imports_and_exports_what_holds_her_secrets(site, key):
    gm = site.open(scene())
    replies = [
        gm.drop(picture(), key),
        *(gm.export(what, key) for what in ("scene", "table")),
        *(gm.request("DELETE", what, key) for what in ("map", "scenery")),
    ]
    assert ([reply.status_code for reply in replies], gm.table.state.revision) == ([403] * 5, 0)


def test_a_players_log_leaves_out_what_is_hidden(site):
    gm = site.open(scene(objects=[{"id": "trap", "x": 0, "y": 0, "hp": 9, "hidden": True}]))
    gm.do(messages.Harm("wagon", 1))
    gm.do(messages.Undo())
    assert gm.export("log").text == "# New table\n"
    gm.do(messages.Start())
    for id in ("trap", "wagon"):
        gm.do(messages.Harm(id, 2))
    assert "- trap takes 2 damage." in gm.export("log").text
    public = gm.export("log?public").text
    assert public.endswith(".\n- Wagon takes 2 damage before any hardness.\n")
    assert "trap" not in public
    assert gm.export("log", "player_key").text == public
    assert gm.export("log", "code").status_code == 403


def test_the_log_has_rounds_sums_and_folded_lines():
    check = Line("Ana turns.", sums=(Sum("DC", (Term("In combat", 20), Term("Speed", 5)), 25),))
    lines = [Line("Round 2", tone="round"), Line("Twice", details=(check,))]
    assert markdown.log("Chase", lines) == (
        "# Chase\n\n## Round 2\n\n- Twice\n  - Ana turns.\n    - DC 25: In combat 20, Speed +5\n"
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("<b>*Bo*</b>", r"\<b\>\*Bo\*\</b\>"),
        ("![a](b)\n# c", r"!\[a\](b) \# c"),
        ("12. `x` &lt;", r"12\. \`x\` \&lt;"),
        ("- http://a.example", r"\- http\://a\.example"),
    ],
)
def test_text_stays_text_in_markdown(text, written):
    assert markdown.log(text, [Line(text)]) == f"# {written}\n\n- {written}\n"


@pytest.mark.parametrize(("name", "file"), [('../a"\r\nX: é', "a_X_e"), ("追跡", "table")])
def test_a_tables_name_is_made_safe_for_the_download(site, name, file):
    headers = site.open(scene(name=name)).export("log").headers
    assert headers["Content-Disposition"] == f"attachment; filename={file}.md"


def test_a_die_with_a_secret_bonus_is_given_no_total():
    line = Line("Goblin hits.", sums=(Sum("Roll", (Term("d20", 5),), 5),))
    assert markdown.log("Chase", [line]).endswith("- Goblin hits.\n  - Roll: d20 5\n")
