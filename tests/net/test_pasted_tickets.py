import pytest

from ecs_pong.net.tickets import Ticket, read_ticket

TICKET = Ticket("endpoint" + "abc234" * 12, "0123456789abcdef0123")


@pytest.mark.parametrize(
    "before", ["My endpoint is: ", *(str(TICKET)[:n] for n in (30, 75, 90, 100))]
)
def test_a_ticket_is_found_after_the_word_endpoint_or_a_copy_that_was_cut_off(before):
    assert read_ticket(f"{before}\n{TICKET} see you") == TICKET
