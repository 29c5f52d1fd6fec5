"""Settings that would grow without bound, and copies in the cache that were damaged."""

import os
import shutil

import pytest

from stress.errors import StressError
from stress.load.package.opening import load_package
from stress.load.package.requirements import matches


def repeated(form, levels):
    """Each level names the one before it."""
    lines = (f"a{at + 1}: &a{at + 1} {form.replace('@', f'*a{at}')}" for at in range(levels))
    return "\n".join(["a0: &a0 {x: y}", *lines])


YAML = {
    "aliases": (repeated("[@, @, @, @]", 20), "too many values"),
    "merges": (repeated("{<<: [@, @, @, @]}", 20), "too many values"),
    "chain": (repeated("[@]", 60), "nested more than"),
    "loop": ("data: &a {secret: {data: *a}}", "nested more than"),
    "depth": ("name:\n" + "- " * 3000, "nested more than"),
    "tag": ("name: !!bool maybe", "not valid YAML"),
    "size": ("#" * 5_000_000, "larger than the limit"),
}
OTHER_FILES = ["generators/generators.yaml", "submissions/submissions.yaml", "data/testdata.yaml"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [*(("problem.yaml", kind) for kind in YAML), *((name, "loop") for name in OTHER_FILES)],
)
def test_yaml_past_a_limit_is_refused_by_name(package, name, kind):
    text, cause = YAML[kind]
    with pytest.raises(StressError, match=f"{name.split('/')[-1]} .*{cause}"):
        load_package(package("", {name: text}))


def test_an_ordinary_alias_is_read(package):
    assert load_package(package("a: &a {memory: 99}\nlimits: {<<: *a}")).limits.megabytes == 99


ENTITIES = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 9}">' for at in range(12))
XML = {
    "entities": f'<!DOCTYPE a [<!ENTITY e0 "{"x" * 999}">{ENTITIES}]><a>&e12;</a>',
    "depth": "<a>" * 3000 + "</a>" * 3000,
    "encoding": '<?xml version="1.0" encoding="none"?><a/>',
}


@pytest.mark.parametrize("kind", XML)
def test_xml_past_a_limit_is_refused_by_name(write, kind):
    with pytest.raises(StressError, match=r"problem\.xml is (not valid|nested)"):
        load_package(write("p/problem.xml", XML[kind]).parent)


def test_braces_are_matched_without_listing_every_choice():
    assert not matches("{a,b}" * 60, "ab" * 29)
    assert matches("{a,{b,c*}}/x.{py,cpp}", "cd/x.py")


@pytest.mark.parametrize("damage", [os.unlink, lambda path: os.truncate(path, 0)])
def test_a_damaged_copy_of_a_zip_is_unpacked_again(package, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("STRESS_CACHE", str(tmp_path / "cache"))
    shutil.make_archive(tmp_path / "double", "zip", package())
    damage(load_package(tmp_path / "double.zip").tests / "sample/1.ans")
    assert (load_package(tmp_path / "double.zip").tests / "sample/1.ans").read_text() == "2 Twice\n"


def test_the_copy_of_a_zip_that_is_long_unused_is_deleted(package, tmp_path, monkeypatch):
    monkeypatch.setenv("STRESS_CACHE", str(tmp_path / "cache"))
    archive = tmp_path / "double.zip"
    shutil.make_archive(tmp_path / "double", "zip", package())
    old = load_package(archive).folder
    for lock in tmp_path.glob("cache/packages/*.lock"):
        os.utime(lock, (0, 0))
    assert load_package(archive.rename(tmp_path / "other.kpp")).folder.is_dir()
    assert not old.exists()
