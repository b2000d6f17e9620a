import re

from hypothesis import example, given
from hypothesis import strategies as st

from wideturn.table.codes import as_stored, in_digits, new_code


@given(st.text("ABCDEFGHJKMNPQRSTUVWXYZ23456789", min_size=6, max_size=6))
@example("AAAAAA")
@example("999999")
@example("234567")
def test_any_stored_code_can_be_typed_in_digits_or_as_it_is(code):
    digits = in_digits(code)
    assert re.fullmatch(r"\d{3} \d{3} \d{3}", digits)
    typed = (digits, digits.replace(" ", ""), code, f" {code[:3].lower()}-{code[3:]}")
    assert {as_stored(one) for one in typed} == {code}


def test_a_new_code_has_digits_too():
    code = new_code()
    assert as_stored(in_digits(code)) == code


def test_a_number_past_the_last_code_is_no_other_tables():
    assert as_stored("887 503 680") == "999999"
    assert as_stored("887 503 681") == "887503681"
