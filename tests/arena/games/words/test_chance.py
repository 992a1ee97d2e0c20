from collections import Counter

from arena.games.boggle.board import shake
from arena.games.scrabble.tiles import Bag
from arena.games.words.chance import Chance


def test_every_order_is_about_as_likely():
    orders = Counter("".join(Chance("test", seed).shuffled("abc")) for seed in range(3000))
    assert len(orders) == 6
    assert all(420 < count < 580 for count in orders.values())


def test_seeds_mean_what_they_meant_in_old_logs():
    assert shake(4, 7).letters == "TUGCISMZFLNBSRHS"
    assert shake(5, 2**53 - 1).letters == "OATSINRRCBEIBNHGMETEDAIEY"
    bag = Bag(7)
    rack = bag.refill("")
    bag.take_back(rack)
    assert (rack, bag.refill("")) == ("HHIRSTW", "?AEPSTT")
