from enum import StrEnum


class Queue(StrEnum):
    BROWSER = "browser"  # templates, pages and their fixes
    DOCUMENT = "document"  # Word, Excel, PowerPoint and PDF
    COMPARE = "compare"
    LIGHT = "light"  # short calls to other services, such as GitHub
    MODEL = "model"  # calls to a language model, which can take minutes

    @property
    def broker_name(self) -> str:
        return f"a11y-studio.{self}"


# These take the processor, so they share a worker's slots. The others mostly wait, each on threads of its own.
ENGINE_QUEUES = (Queue.BROWSER, Queue.DOCUMENT, Queue.COMPARE)
