from tests.support.model_endpoint import endpoint  # noqa: F401
