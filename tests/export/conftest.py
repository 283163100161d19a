from tests.support.reviews import remembered_audits  # noqa: F401
