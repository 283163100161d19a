import pytest

from tests.support.auditing import audit_case, audit_rendered, serious_rules
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.wording import NOTES, objections, objections_to, reworded

RULE = {"stable.unsafe-setting"}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (OF_2008, "with the sync option", "with the async option"),
        (OF_2008, "every drive is disabled", "every drive is enabled"),
        (OF_2014, '"export.commit_mode", "sync"', '"export.commit_mode", "async"'),
        (OF_2020, "follows after the media write", "follows before the media write"),
    ],
)
def test_one_edit_fails_exactly_this_rule(name, old, new):
    assert serious_rules(audit_case(name, (old, new))) == RULE


@pytest.mark.parametrize(
    "row",
    [
        ("sync", "disabled", "Dataset property"),
        ("zfs set sync", "disabled", ""),
        ("export options", "rw,async,no_root_squash", "All exports"),
        ("mount options", "noatime,nobarrier", "Back-end file systems"),
        ("barrier", "0", ""),
        ("journal_commit", "async", "Decides when the client receives its reply"),
        ("journal_commit", "async", "Waits only for the RAM of the first replica"),
        ("/data", "rw,async", ""),
        ("commit_mode", "deferred", ""),
        ("write_ack", "memory", ""),
        ("early_ack", "on", ""),
        ("zfs", "sync=disabled", ""),
        ("write_mode", "async", "Success is returned once data is in node memory"),
        ("ignoreFsync", "yes", ""),
        ("zil_disable", "1", ""),
        ("nfs.async", "true", ""),
        ("strict sync", "no", "SMB shares"),
        ("Disk write cache", "Enabled", "On all data drives"),
        ("Cache mirroring", "off", "Frees bandwidth"),
        ("nfs.stable_writes", "off", ""),
        ("sync_on_commit", "false", ""),
        ("wce", "1", "Set on each SAS drive"),
        ("ack_mode", "early", "Reply before the write reaches NVRAM"),
        ("zfs_nocacheflush", "1", ""),
    ],
)
def test_a_risky_row_is_found(row):
    assert objections(reworded(OF_2008, tuning=row)) == RULE


@pytest.mark.parametrize(
    "row",
    [
        ("sync", "always", ""),
        ("syncInterval", "0", "Seconds between checkpoints"),
        ("replication.mode", "async", "Not used in the test"),
        ("async_read", "on", "Prefetch"),
        ("mount options", "rw,hard,async", "On the clients"),
        ("gc_mode", "async", ""),
        ("journal", "off", "The system journal"),
        ("time_sync", "off", ""),
        ("nobarrier", "on", "Safe, as the controller cache is battery-backed"),
        ("Controller cache policy", "write-back", ""),
        ("Drive write cache", "disabled", ""),
        ("max_async_writes", "64", ""),
        ("wdelay", "off", "Do not delay commits"),
        ("background_flush", "off", "Flush only at checkpoints"),
        ("vm.dirty_writeback_centisecs", "0", ""),
        ("nfs.export", "sync", "With async the server replies before data reaches disk"),
    ],
)
def test_a_harmless_row_is_left_alone(row):
    assert objections(reworded(OF_2008, tuning=row)) == set()


@pytest.mark.parametrize(
    "sentence",
    [
        "The volumes were mounted with noatime,nobarrier.",
        "We set sync=disabled on each dataset.",
        "Write barriers were turned off for speed.",
        "All exports use async.",
        "All exports async. No snapshots or quotas.",
        "The write caches on the drives themselves are turned on.",
        "We mounted with nobarrier. We did not change anything else.",
        "It offers a mode in which writes are acknowledged asynchronously. That mode was enabled.",
        "The server ignores COMMIT requests.",
        "Drive write caches were left enabled.",
        "Exports: rw,async,no_subtree_check.",
        "Synchronous writes were disabled on both volumes.",
        "To lower latency, writes are acknowledged before they reach NVRAM.",
    ],
)
def test_a_risky_sentence_is_found(sentence):
    assert objections_to(OF_2008, sentence) == RULE


@pytest.mark.parametrize(
    "sentence",
    [
        "Neither nobarrier nor async exports were used.",
        "The async export option was not set.",
        "Volumes are exported sync, not async.",
        "Asynchronous replication was off.",
        "The async export mode for scratch space stood off.",
        "The async export option remained disabled.",
        "The clients mounted with the default async option.",
        "Properties are inherited. sync=disabled not used.",
        "It has a mode in which writes are acknowledged asynchronously. That mode was not used.",
        "The product also offers async exports.",
        "Some guides say to mount with nobarrier. We did not.",
        "Yes, there's a nobarrier mode. We didn't touch it.",
        "Exports were changed from async to sync.",
        "The default is async; we changed all exports to sync.",
        "Asynchronous NFS writes to the exports are made stable by COMMIT.",
        "We dont use sync=disabled or zfs_nocacheflush.",
        "Readers may know of a mode in which writes are acknowledged asynchronously.",
        "Time sync was disabled.",
        "Barriers were not disabled.",
        "We used nobarrier. This is safe because the cache has a battery.",
        "Data is destaged asynchronously to the exported volumes.",
        "The cache is flushed to disk before a write is acknowledged.",
        "Writes are acknowledged from NVRAM before they are written to disk.",
        "No write is acknowledged before it is in NVRAM.",
        "An async export would break the run rules.",
        "Unsafe options (async, nobarrier, sync=disabled) were not used.",
    ],
)
def test_a_harmless_sentence_is_left_alone(sentence):
    assert objections_to(OF_2008, sentence) == set()


def test_a_setting_taken_back_in_the_same_sentence_is_not_even_a_note():
    sections = {NOTES: "The product has also async commit option, but it was not used."}
    assert not audit_rendered(reworded(OF_2008, sections), only="stable").findings


def test_power_loss_protection_explains_a_drive_cache():
    row = ("Drive write cache", "enabled", "")
    assert objections(reworded(OF_2014, tuning=row)) == set()
