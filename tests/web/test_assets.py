"""Scripts and styles as they are sent."""

from wideturn.web.assets import STATIC, _files


def test_only_comments_and_indents_are_left_out_and_each_line_keeps_its_number():
    own = [name for name in _files() if name.endswith((".js", ".css")) and "vendor" not in name]
    for name in own:
        written, sent = (STATIC / name).read_text(), _files()[name].decode()
        for before, after in zip(written.split("\n"), sent.split("\n"), strict=True):
            if before != after:
                comment = before.removesuffix(after).strip()
                assert before.endswith(after), name
                is_comment = comment.startswith(("/*", "//", "*")) or comment.endswith("*/")
                assert is_comment or not comment, name
    assert b"/** The table" not in _files()["table/main.js"]
