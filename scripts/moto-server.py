"""Serves moto on the loopback port given, adjusted to carry a whole suite's tables. Its answers stay moto's own."""

import copy
import functools
import logging
import sys
import threading

from moto.dynamodb.models.table import Table
from moto.dynamodb.responses import DynamoHandler
from moto.moto_server.werkzeug_app import DomainDispatcherApplication
from moto.server import main

call_action = DynamoHandler.call_action
tables_lock = threading.Lock()


def one_at_a_time(handler):
    """A failed transaction puts back a copy of each table, which would undo any write made beside it."""
    with tables_lock:
        return call_action(handler)


def copy_sharing_items(table, _memo):
    """A transaction copies the table for each of its items. Waypost's only put and delete, so no item changes."""
    backup = copy.copy(table)
    backup.items = table.items.copy()
    if table.has_range_key:
        for key, partition in table.items.items():
            backup.items[key] = partition.copy()
    return backup


def items_in_order(table):
    """Each query sorts the whole table. Comparing plain values gives the same order, many times faster."""
    if not table.has_range_key:
        return sorted(table.items.values(), key=lambda item: item.hash_key.cast_value)
    items = (item for partition in table.items.values() for item in partition.values())
    return sorted(items, key=lambda item: (item.hash_key.cast_value, item.range_key.cast_value))


DynamoHandler.call_action = one_at_a_time
Table.__deepcopy__ = copy_sharing_items
Table.all_items = items_in_order
# Otherwise each request lists moto's own folders, twice.
DomainDispatcherApplication.get_backend_for_host = functools.cache(DomainDispatcherApplication.get_backend_for_host)
logging.getLogger("werkzeug").setLevel(logging.WARNING)

main(["--host", "127.0.0.1", "--port", sys.argv[1]])
