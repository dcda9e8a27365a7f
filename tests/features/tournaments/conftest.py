import pytest


@pytest.fixture
async def club(club):
    club.dan, club.mod = club.member("Dan"), club.moderator("Mod")
    club.people = {each.id: each for each in (club.ann, club.bob, club.cat, club.dan)}
    return club
