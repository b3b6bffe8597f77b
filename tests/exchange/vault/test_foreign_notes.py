import json
import shutil
import unicodedata
from contextlib import suppress

import pytest
from msgspec.structs import replace

from gmscreen import cli
from gmscreen.exchange.vault import folder, notes
from gmscreen.gate import markdown_folders
from gmscreen.refusal import Refused

PNG = b"\x89PNG\r\n\x1a\n and so on"


def test_folders_become_the_tree_and_say_what_kind_a_page_is(table, vault):
    pages = vault.write(
        {
            "02 NPCs/Finn.md": "A ferryman",
            "02 NPCs/02 NPCs.md": "Everyone",
            "Locations/Ford/index.md": "Shallow",
            "Locations/Ford/Mill.md": "",
            "Locations/Ford/Wat.md": "---\ntype: NPC\n---\nThe miller",
            "Plots.md": "All of them",
            "Plots/Ring.md": "",
            "Letter.md": "---\ntags: [old, game/handouts]\n---\n",
            ".obsidian/app.md": "",
            ".trash/Gone.md": "",
        }
    ).into(table)
    titles = {page.subject: page.title for page in pages.values()}
    assert {title: (page.kind, titles.get(page.parent)) for title, page in pages.items()} == {
        "02 NPCs": ("note", None),
        "Finn": ("person", "02 NPCs"),
        "Locations": ("note", None),
        "Ford": ("place", "Locations"),
        "Mill": ("place", "Ford"),
        "Wat": ("person", "Ford"),
        "Plots": ("note", None),
        "Ring": ("quest", "Plots"),
        "Letter": ("handout", None),
    }
    assert (pages["Ford"].secret, vault.plan.warnings) == ("Shallow", [])


def test_front_matter_is_kept_whole_and_makes_nothing_public(table, vault):
    text = (
        '---\naliases: [The Eel, "No"]\npublic: true\nportrait: "[[finn.png]]"\ngmscreen: campaign\n---\n'
        "## What the players may see\n\nA spy\n\n## For you alone\n\nMore"
    )
    (page,) = vault.write({"Finn.md": "\ufeff" + text.replace("\n", "\r\n"), "art/finn.png": PNG}).into(table).values()
    assert (page.secret, page.public, page.aliases) == (text, "", ("The Eel", "No"))
    assert table.gate.file.pictures.read(page.picture) == PNG


@pytest.mark.parametrize(
    ("written", "becomes"),
    [
        ("[[Old Finn]]", "[[Old Finn]]"),
        ("[[old finn#Past|him]]", "[[Old Finn#Past|him]]"),
        ("[[People/Old Finn.md]]", "[[Old Finn]]"),
        ("[him](../People/Old%20Finn.md#His%20past)", "[[Old Finn#His past|him]]"),
        ('[him](<../People/Old Finn.md> "A title")', "[[Old Finn|him]]"),
        ("| [him](../People/Old%20Finn.md) | [[Old Finn\\|he]] |", "| [[Old Finn\\|him]] | [[Old Finn\\|he]] |"),
        ("[[Cellar]] [[Keep/Cellar]]", "[[Inn/Cellar|Cellar]] [[Keep/Cellar]]"),
        ("[[#Beer]]", "[[Bar#Beer|Beer]]"),
        ("[[Café]] [[The Eel]]", "[[Café]] [[The Eel]]"),
        ("![[x y.png|300]] ![A map](../art/x%20y.png)", "![](picture:KEY) ![A map](picture:KEY)"),
        ('<img width="9" src="../art/x y.png">', "![](picture:KEY)"),
        ("`![[x y.png]]`\n```\n![[x y.png]]\n```\n[a](https://example.org/a.md)", None),
    ],
)
def test_links_lead_to_pages_and_pictures(table, vault, written, becomes):
    others = {"People/Old Finn.md": "---\nalias: The Eel\n---", "Inn/Cellar.md": "", "Keep/Cellar.md": "![[x y.png]]"}
    others |= {"art/x y.png": PNG, unicodedata.normalize("NFD", "Café.md"): ""}
    pages = vault.write({"Inn/Bar.md": f"See\n{written}"} | others).into(table)
    (key,) = vault.plan.pictures
    assert (pages["Bar"].secret, vault.plan.warnings) == (f"See\n{becomes or written}".replace("KEY", key), [])


def test_a_link_finds_its_own_namesake_and_a_long_title_is_cut(table, vault):
    table.do("page Cellar secret=Mine")
    long = "word " * 19 + "end"
    files = {"A/Inn/Cellar.md": "a", "B/Inn/Cellar.md": "b", "Cellar.md": "top", f"{long}.md": "long"}
    pages = vault.write(files | {"All.md": f"[[A/Inn/Cellar]] [[B/Inn/Cellar]] [[Cellar]] [[{long}]]"}).into(table)
    binder = table.gate.scene.binder
    assert {binder.linked_by(target).secret for target in pages["All"].linked} == {"a", "b", "top", "long"}
    assert max(map(len, pages)) == 80


def test_what_is_left_out_is_named_and_nothing_outside_is_read(table, vault, tmp_path):
    (tmp_path / "out.png").write_bytes(PNG)
    text = f"![](../out.png) ![]({tmp_path}/out.png) ![](https://example.org/a.png) [[Nowhere]] ![[no.png]]"
    files = {
        "A.md": text,
        "Bad.md": b"\0\1\2" * 50,
        "no.png": "text",
        "rules.pdf": "",
        "Yaml.md": "---\na: [\n---\nKept",
    }
    pages = vault.write(files).into(table)
    assert {title: page.secret for title, page in pages.items()} == {"A": text, "Yaml": files["Yaml.md"]}
    assert not vault.plan.pictures
    for name in ("../out.png", "example.org", "Nowhere", "Bad.md", "no.png", "rules.pdf", "Yaml.md"):
        assert any(name in warning for warning in vault.plan.warnings), name


def test_a_link_to_what_is_outside_is_named_and_not_followed(table, vault, tmp_path):
    (tmp_path / "out.png").write_bytes(PNG)
    (tmp_path / "out.md").write_text("Private")
    for name, target in {"link.md": "out.md", "link.png": "out.png", "loop": ""}.items():
        with suppress(OSError):
            (vault.root / name).symlink_to(tmp_path / target)
        if not (vault.root / name).is_symlink():
            pytest.skip("Windows makes symbolic links only in developer mode, and Wine makes none.")
    assert list(vault.write({"A.md": "![[link.png]]"}).into(table)) == ["A"]
    assert not vault.plan.pictures
    for name in ("link.md", "loop"):
        assert any(name in warning for warning in vault.plan.warnings), name


@pytest.mark.parametrize(("module", "limit"), [(notes, "MOST_NOTES"), (folder, "MOST_FILES")])
def test_too_many_are_refused(table, vault, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(Refused, match="Can't import Saltmarsh: it holds more than 2"):
        vault.write({f"{n}.md": "" for n in range(3)}).into(table)


def test_importing_again_keeps_what_either_side_wrote(table, vault):
    names = ("Theirs", "Ours", "Both", "Deleted", "Renamed")
    vault.write({f"In/{name}.md": f"About {name}" for name in names} | {"In/Renamed.md": "Renamed"}).into(table)
    table.do("page Ours secret=mine", "page Both secret=mine", "page Both public=Seen")
    table.do("page Deleted deleted=yes", "page Renamed name=Other")
    vault.write(
        {f"In/{name}.md": f"About {name}\nnew" for name in ("Theirs", "Both")} | {"In/Renamed.md": "Renamed\nnew"}
    )
    for _ in range(2):
        pages = vault.into(table)
        assert {title: page.secret for title, page in pages.items()} == {
            "In": "",
            "Theirs": "About Theirs\nnew",
            "Ours": "About Ours\nmine",
            "Both": "About Both\nmine\n\n## Also in the imported note\n\nnew",
            "Other": "Renamed\nnew",
        }
        assert pages["Both"].public == "Seen"
    assert vault.plan.summary == "nothing new"


def test_a_moved_folder_or_note_is_known_but_another_folder_is_not(table, vault, tmp_path):
    vault.write({"In/A.md": "a", "In/B.md": "b", "C.md": "c", "D.md": "d"}).into(table)
    vault.root = shutil.move(vault.root, tmp_path / "Moved")
    (vault.root / "D.md").rename(vault.root / "In/D.md")
    pages = vault.write({"C.md": "changed"}).into(table)
    assert (sorted(pages), pages["C"].secret, pages["D"].parent) == ([*"ABCD", "In"], "changed", pages["In"].subject)
    vault.root = tmp_path / "Other"
    pages = vault.write({"C.md": "another"}).into(table)
    assert (pages["C"].secret, pages["C (2)"].secret) == ("changed", "another")


def test_an_import_is_taken_back_but_for_what_was_used(table, vault):
    vault.write({"Old.md": "first"}).into(table)
    pages = vault.write({"Old.md": "second", "In/A.md": "a", "In/B.md": "b", "NPCs/Finn.md": ""}).into(table)
    table.gate.write_pages([replace(pages["A"], secret="mine")])
    table.do("add finn")
    markdown_folders.take_back(table.gate, vault.taken)
    table.reopen()
    left = {page.title: page.secret for page in table.gate.scene.binder.stored.values()}
    assert left == {"Old": "first", "In": "", "A": "mine", "NPCs": "", "Finn": ""}
    assert vault.into(table)["Old"].secret == "second"


def test_the_terminal_imports_and_exports(table, vault, tmp_path, capsys):
    vault.write({"A.md": "[[B]]", "B.md": "", "c.pdf": ""})
    assert cli.main(["import", str(vault.root), "--into", str(table.path), "--json"]) == 0
    warnings = ["c.pdf is left out: it is not Markdown."]
    assert json.loads(capsys.readouterr().out) == {
        "added": {"page": 2},
        "changed": 0,
        "already": 0,
        "warnings": warnings,
    }
    assert table.do("page B").result["mentioned_in"] == ["A"]
    assert cli.main(["export", str(tmp_path / "out"), "--from", str(table.path)]) == 0
    assert sorted(path.name for path in (tmp_path / "out").glob("*.md")) == ["A.md", "B.md"]


def test_an_opening_picture_is_the_pages_own_and_a_template_is_nobody(table, vault):
    notes = {
        "NPCs/Vess.md": "# Vess\n\n![[vess.png|300]]\n\nTall",
        "NPCs/Brakk.md": "Really a crab:\n![[vess.png]]",
        "Places/Crypt.md": "![[crypt_GM.png]]",
        "_Templates/NPC.md": "---\ntype: npc\naliases: [Someone]\n---\n![[vess.png]]",
    }
    pages = vault.write(notes | {"vess.png": b"\x89PNG one", "crypt_GM.png": b"\x89PNG two"}).into(table)
    assert [title for title, page in pages.items() if page.picture or page.public] == ["Vess"]
    assert table.gate.file.pictures.read(pages["Vess"].picture) == b"\x89PNG one"
    assert (pages["Vess"].secret, pages["NPC"].kind, pages["NPC"].aliases) == ("# Vess\n\nTall", "note", ())
