import pytest

from algorithms.core.messages import InputError
from visualiser.data.reading import read_file

LABELS = ["é", "ü", "°C", "µg", "m²", "€", "£", "½", "ñ", "×", "–", "Ø", "α", "円", "身長", "São"]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("pattern", ["{}", "t ({})", "a{}b"])
def test_valid_utf_8_is_never_taken_for_another_encoding(tmp_path, pattern, label):
    name = pattern.format(label)
    path = tmp_path / "short.csv"
    path.write_bytes(f"{name},y\n1,2\n3,4\n".encode())
    table = read_file(path)
    assert (table.names, table.notes) == ([name, "y"], ())


def test_a_cell_that_mentions_an_encoding_does_not_choose_it(tmp_path):
    path = tmp_path / "pages.csv"
    path.write_bytes("größe,header\n1,charset=cp1252\n3,none\n".encode())
    assert read_file(path).names == ["größe", "header"]


def test_a_stray_nul_is_named_by_its_line(tmp_path):
    path = tmp_path / "export.csv"
    path.write_bytes(b"name,y\r\nAl,1\r\nB\0o,2\r\n")
    with pytest.raises(InputError, match="line 3 holds a NUL"):
        read_file(path)


@pytest.mark.parametrize("label", ["欠測", "身長", "東京", "りんご", "年齢"])
def test_one_japanese_word_among_english_ones_is_read_as_shift_jis(tmp_path, label):
    path = tmp_path / "birds.csv"
    rows = "".join(f"Adelie,{label if row == 1 else 'none'},{row}\n" for row in range(60))
    path.write_bytes(f"species,remark,mass\n{rows}".encode("cp932"))
    assert label in read_file(path).column("remark").categories


@pytest.mark.parametrize("label", ["°C", "m²", "µg", "£", "½"])
def test_a_lone_western_sign_is_not_taken_for_narrow_kana(tmp_path, label):
    path = tmp_path / "units.csv"
    rows = "".join(f"{label},{row}\n" for row in range(60))
    path.write_bytes(f"unit,amount\n{rows}".encode("cp1252"))
    assert read_file(path).column("unit").categories == (label,)
