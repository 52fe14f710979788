import pytest

from visualiser.i18n import LANGUAGES, use_language


@pytest.fixture(scope="session")
def qapp():
    from visualiser.display import application

    return application()


@pytest.fixture(params=LANGUAGES)
def language(request):
    use_language(request.param)
    return request.param
