"""Does queued audits in the order in which a worker would, but on the test's own thread and transaction."""

from audits.models import Run, RunChunk
from audits.runs.chunks.execute import execute_chunk
from audits.runs.chunks.split import execute_or_split
from studio.jobs.lease import Lease
from studio.jobs.queues import ENGINE_QUEUES
from studio.jobs.turns import next_turn

WORK = {Run: execute_or_split, RunChunk: execute_chunk}


def claim_next(queues=ENGINE_QUEUES):
    turn = next_turn(queues)
    return Lease.claim(*turn) if turn else None


def do(lease):
    WORK[type(lease.job)](lease)


def do_all(queues=ENGINE_QUEUES):
    while lease := claim_next(queues):
        do(lease)
