import pytest

from whowrote.text.cleaning import own_prose

BODY = "I went over the figures last night, and I would rather not wait until Friday before we decide what to do."


@pytest.mark.parametrize(
    "ending",
    [
        "Best regards,\nAnna Reed",
        "Thanks,\nAnna",
        "Un saludo,\nMaría de la Torre\nDirectora comercial",
        "Με εκτίμηση,\nΓιώργος Παππάς",
        "María\nTel. 612 345 678",
    ],
)
def test_a_signature_is_set_aside(ending):
    assert own_prose(f"{BODY}\n\n{ending}").text == BODY


@pytest.mark.parametrize("ending", ["Anna", "Thanks,\nbut no thanks", "It cost them 612 345 678 euros in the end."])
def test_other_endings_are_kept(ending):
    assert own_prose(f"{BODY}\n\n{ending}").text.endswith(ending)
