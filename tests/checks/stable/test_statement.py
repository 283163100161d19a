"""Stable storage statements in many voices, against memory tables with and without an NV row."""

import pytest

from sfsaudit.model.finding import Answer
from tests.support.auditing import audit_case, audit_rendered, findings_of, serious_rules, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.wording import ON_WORDING, objections, reworded

STABLE = "Stable Storage"
LOGGED = "Writes are logged to NVRAM before the reply. "
RECOVERED = " The log is replayed at the next boot."
BATTERY_ROW = "Controller NVRAM (battery-backed)"


def with_nvram(statement, *edits, notes="None."):
    sections = {STABLE: statement, "Memory Notes": notes}
    plain = (BATTERY_ROW, "Controller NVRAM"), ("4GB battery-backed NVRAM", "4GB NVRAM")
    return reworded(OF_2008, sections, *plain, *edits)


def without_nvram(statement):
    return reworded(OF_2020, {STABLE: statement})


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        (OF_2008, '"4", "2", "8", "NV"', '"4", "2", "8", "V"', "stable.nv-memory"),
        (OF_2008, '"48", "2", "96", "V"', '"48", "2", "96", "NV"', "stable.nv-memory"),
        (OF_2014, '"96", "16", "V"', '"96", "16", "NV"', "stable.nv-memory"),
        (OF_2020, '"384", "8", "V"', '"384", "8", "NV"', "stable.nv-memory"),
        (OF_2008, "at least 96 hours", "at least 36 hours", "stable.retention"),
        (OF_2014, "good for 10 minutes", "good for 30 seconds", "stable.retention"),
        (OF_2014, "keeps for 12 months", "keeps for 24 hours", "stable.retention"),
        (OF_2020, "for at least 3 months", "for 48 hours", "stable.retention"),
        (OF_2008, " for at least 96 hours", "", "stable.answers"),
    ],
)
def test_one_edit_fails_exactly_one_rule(name, old, new, rule):
    assert serious_rules(audit_case(name, (old, new))) == {rule}


@pytest.mark.parametrize(
    "sentence",
    [
        "The battery keeps the NVRAM for 48 hours.",
        "The NVRAM has a 24-hour battery.",
        "Battery hold-up time: 36 h.",
        "Uncommitted transactions are preserved by the battery for at least two days.",
        "The card has its own battery. It lasts 60 hours.",
        "The battery recharges in 4 hours and sustains the log for 40 hours.",
        "After a power failure the battery holds the data during 48 hours.",
        "In case of power failure, data can stay in the NVRAM up to 48 hours thanks to the BBU.",
        "Batteries retain the log for forty-eight (48) hours.",
        "The battery, which is replaced every 3 years, is rated for 30 hours.",
        "The battery keeps the log for 48 hours, and when power returns it is written to disk.",
        "The battery holds the log for 20 hours; it is not saved to flash.",
        "A battery protects data that has not yet been written to disk for 48 hours.",
        "The battery preserves the log for 48 hours, until it can be flushed to disk.",
        "If power is lost the battery holds the log for 48 hours so that it can be written to "
        "disk when power is restored.",
        "Battery life is 48 hours. If the battery fails, writes go straight to disk.",
        "Battery-backed NVRAM (48 hours) holds writes on their way to the SSDs.",
        "The battery is tested weekly and gives 12 to 24 hours of retention.",
        "The battery is able to power the NVRAM for a day.",
        "The battery lasts 24-48 hours.",
        "The battery lasts 48+ hours.",
        "The battery lasts 48 (forty-eight) hours.",
        "The battery keeps the NVRAM for 30 minutes. The log is written to the SSDs often.",
        "The battery provides, once fully charged, 48 hours of protection.",
        "A capacitor saves it to flash. Data are conserved 48 hours without electricity.",
        "The battery holds 48 hours. A flash copy is kept if the battery allows no further copy.",
        "Each card has two lithium cells. Hold-up is 48 hours.",
        "A battery keeps each NVDIMM alive for up to 24 hours.",
        "The battery holds 24 hours. The flash image is kept until the capacitor is charged.",
        "The NVRAM is battery backed for 48 hours and is flushed to disk every 10 seconds.",
    ],
)
def test_a_short_hold_up_is_found(sentence):
    assert objections(with_nvram(LOGGED + sentence + RECOVERED)) == {"stable.retention"}


@pytest.mark.parametrize(
    "sentence",
    [
        "The battery keeps the NVRAM for 72 hours.",
        "The battery holds the log for three days and recharges in 6 hours.",
        "The battery holds the log for 96 hours. A full recharge takes 8 hours.",
        "The battery holds the log for 96 hours and needs 8 hours to recharge.",
        "The battery holds 80 hours, and is tested every 24 hours.",
        "The battery holds 80 hours. The log is flushed every 10 seconds.",
        "The battery holds 80 hours. Entries are kept in the log for at most 10 seconds.",
        "The battery holds 80 hours. Takeover completes within 30 seconds.",
        "The battery holds 80 hours; below 24 hours of charge the cache goes to write-through.",
        "The battery holds 80 hours. We pulled the power for 2 hours and no data was lost.",
        "The battery holds 80 hours. The power supplies ride through dips of 20 ms.",
        "The battery powers the card for 5 minutes, long enough to copy the log to flash.",
        "On power loss a supercapacitor holds the card up for 60 seconds. In that time the "
        "contents are copied to NAND.",
        "The battery lasts 3 minutes. The controller uses this time to dump the log to its SSD.",
        "The NVRAM is flash-backed, with 90 seconds of capacitor hold-up.",
        "The batteries run the array for 5 minutes while the cache is vaulted to the first drives.",
        "At mains failure the BBU supplies the controller 4 minutes and the cache is written in "
        "the coffer disks.",
        "When AC power is lost, NVRAM contents are de-staged to the boot device on battery power.",
        "The NVRAM is an NVDIMM-N.",
        "The battery holds 96 hours. Below the rated hold-up it waits until recharged, 6 hours.",
        "The battery holds 96 hours. Entries are kept in NVRAM for three seconds.",
        "The battery holds 96 hours. On power loss the supplies hold their output for 20 ms.",
        "The battery holds 96 hours. A 10 hour charge restores the battery.",
        "The battery holds 96 hours. The batteries were charged for 24 hours before the test.",
        "The battery holds 96 hours, or three outages of 24 hours each, and is tested twice a day.",
        "Two batteries last 5 minutes. One suffices. In this interval the log is written to disk.",
        "The battery holds 24 hours. Besides, on power loss the NVRAM is copied to flash.",
        "The battery backing the NVRAM preserves uncommitted transactions for 72+ hours.",
        "The battery (72 hours minimum) backs the log.",
        "The battery keeps the log for 72 (seventy-two) hours.",
        "The battery keeps the log for one week.",
        "The battery keeps the log for a week.",
    ],
)
def test_an_adequate_hold_up_is_left_alone(sentence):
    assert objections(with_nvram(LOGGED + sentence + RECOVERED)) == set()


def test_saving_one_memory_does_not_excuse_another():
    second = (
        ("XF-512 flash read cache", "Array cache"),
        ('"1024", "V"', '"1024", "NV"'),
    )
    statement = "A battery keeps the NVRAM for {}. On power loss the array cache is saved to flash."
    assert objections(with_nvram(statement.format("80 hours"), *second)) == set()
    assert objections(with_nvram(statement.format("two days"), *second)) == {"stable.retention"}


def test_two_sections_give_one_battery_two_lives():
    case = with_nvram(
        LOGGED + "The battery lasts 96 hours." + RECOVERED,
        notes="The NVRAM battery holds its contents for 120 hours.",
    )
    (finding,) = findings_of(audit_rendered(case), "stable.retention")
    assert "96 hours" in finding.message
    assert "120 hours" in finding.message


@pytest.mark.parametrize(
    "statement",
    [
        "All writes are committed to the SSDs before they are acknowledged.",
        "No NVRAM, battery or UPS is used. Data is on flash when the client gets its reply.",
        "NVRAM is not used. Writes go straight to the drives.",
        "There is no battery-backed cache: every write is persisted on two SSDs.",
        "Unlike designs that rely on NVRAM, each write goes to flash at once.",
        "Writes are never acknowledged from DRAM, only from the SSDs.",
        "The design does not need NVRAM or batteries, since writes land on NVMe drives.",
        "Writes are acknowledged once they reach the SSDs, whose caches are capacitor-backed.",
        "Each SSD has a DRAM buffer protected by capacitors. Writes are acknowledged by the SSDs.",
        "Writes are acknowledged once in the Optane write buffer, and later move to QLC flash.",
        "Writes are acknowledged from a mirrored write cache on NVMe SSDs.",
        "Data is received into memory, written to two drives and then acknowledged.",
        "Unstable writes are acknowledged from memory. COMMIT returns once data is on the SSDs.",
        "RAM is only a read cache. A write is confirmed after it is on the drives.",
        "Writes pass through server memory but are not acknowledged until they are on flash.",
        "The servers have no cache in memory for writes; the reply follows the media write.",
        "Writes go to the SSDs; an uninterruptible power supply is therefore not required.",
        "A UPS (uninterruptible power supply) is not used. Commits are stored on flash.",
        "Metadata lookups are answered from RAM. Writes are stored on SSD.",
        "Writes are stored on SSD. Other products use NVRAM for this.",
        "Writes are stored on SSD. NVRAM, batteries and UPS are not used.",
        "Writes go to SSD. No write cache, NVRAM, NVDIMM, battery-backed RAM or UPS exists.",
        "Writes are stored on SSD. The system is NVRAM-free and battery-less.",
        "Writes are stored on SSD. The device's DRAM is protected by capacitors.",
        "Commits are acknowledged once the underlying storage system reports completion.",
        "Writes are stored on SSD. A drive keeps running for 20 ms after a power loss.",
        "Writes are stored on SSD. We kept the drives without power for 24 hours as a check.",
        "UPS: none. NVRAM: none. Writes are stored on flash.",
        "The lab's UPS is not relied upon. All commits are on disk.",
        "The file system writes through to the drives, which removes the need for NVRAM.",
        "Stable writes and commits are not acknowledged until written to stable storage.",
        "The drives use power-loss protection capacitors to flush their internal cache. Writes "
        "are acknowledged when the drive has them in its cache.",
    ],
)
def test_writing_straight_to_media_needs_no_nv_row(statement):
    assert objections(without_nvram(statement)) == set()


@pytest.mark.parametrize(
    "statement",
    [
        "Writes are acknowledged once they are mirrored to the NVDIMMs of two servers.",
        "Writes are held in battery-backed cache for up to 96 hours.",
        "The reply is sent as soon as the data is in the memory of two servers.",
        "A write is confirmed when it is in server RAM, and is flushed to SSD later.",
        "No write is acknowledged until it is in NVRAM.",
        "Writes are acknowledged from DRAM before they are written to the SSDs.",
        "Writes are acknowledged once in the controller cache and then destaged to the SSDs.",
        "Success is returned to the client once the data is in memory.",
        "Committed data is kept in DRAM and written to the SSDs every 5 seconds.",
        "Each server journals writes in persistent memory.",
    ],
)
def test_writes_held_in_memory_need_an_nv_row(statement):
    assert "stable.nv-memory" in objections(without_nvram(statement))


def test_an_nv_row_without_a_mechanism_is_one_finding():
    result = audit_rendered(with_nvram(LOGGED))
    assert [finding.rule for finding in findings_of(result, "stable")] == ["stable.nv-memory"]


def test_a_statement_may_not_deny_the_nvram_of_the_table():
    case = reworded(OF_2008, {STABLE: "No NVRAM is used. Every write goes to disk at once."})
    assert "stable.nv-memory" in objections(case)


def test_a_statement_may_not_deny_the_battery_of_the_table():
    statement = LOGGED + "A capacitor saves the log to flash, and no battery is fitted."
    assert objections(reworded(OF_2008, {STABLE: statement})) == {"stable.nv-memory"}


def test_a_reply_from_main_memory_is_not_excused_by_an_nvram_row():
    edit = ("Nothing is acknowledged from DRAM.", "Small writes are acknowledged from DRAM.")
    assert serious_rules(audit_case(OF_2014, edit)) == {"stable.nv-memory"}


@pytest.mark.parametrize("statement", ["None.", "N/A", "The solution meets all requirements."])
def test_a_statement_that_says_nothing_is_a_warning(statement):
    assert objections(without_nvram(statement)) == {"stable.answers"}


def test_a_ups_needs_a_rating_and_a_row():
    statement = LOGGED + "A UPS keeps the NVRAM powered for 80 hours." + RECOVERED
    assert objections(with_nvram(statement), ON_WORDING) == {"stable.answers", "names.unlisted"}
    row = '"KH-CH6", "6U chassis'
    listed = with_nvram(statement, (row, '"KH-CH6", "3000 VA UPS in a chassis'))
    assert objections(listed, ON_WORDING) == set()


def test_a_save_does_not_stand_in_for_the_life_of_a_ups():
    statement = LOGGED + "On power loss the UPS lets the NVRAM be copied to flash." + RECOVERED
    edits = ("6U chassis", "3000 VA UPS in a chassis"), ("Controller NVRAM", "UPS-backed NVRAM")
    assert objections(with_nvram(statement, *edits)) == {"stable.answers"}
    assert objections(with_nvram(statement + " The UPS lasts 7 minutes.", *edits)) == set()


def test_a_cloud_needs_its_durability():
    statement = "Writes are stored on block storage volumes in one availability zone."
    assert objections(without_nvram(statement)) == {"stable.answers"}
    assert objections(without_nvram(statement + " Their durability is 99.999%.")) == set()


def test_a_cloud_excuses_only_the_providers_own_memory():
    cloud = "Volumes lie in one availability zone, with 99.999% durability. "
    assert objections(without_nvram(cloud + "The service logs writes in NVRAM.")) == set()
    own = without_nvram(cloud + "Each node logs writes in NVRAM.")
    assert "stable.nv-memory" in objections(own)


@pytest.mark.parametrize("row", ["Log device, flash-backed DRAM", "SCM drive, write buffer"])
def test_persistent_memory_for_writes_is_not_volatile(row):
    edit = ("Main memory of hypervisor host VD-2240C", row)
    assert objections(reworded(OF_2020, {}, edit)) == {"stable.nv-memory"}


def test_the_checklist_shows_each_answering_sentence():
    outcomes = audit_case(OF_2008).check("stable.answers").outcomes
    answers = [o for o in outcomes if isinstance(o, Answer)]
    assert [a.applies for a in answers] == [False, True, True, True, True, False]
    assert [a.evidence.focus.text for a in answers[2:5]] == [
        "replays",
        "at least 96 hours",
        "idempotent",
    ]


def test_an_older_short_statement_gives_only_a_note():
    result = audit_rendered(with_nvram(LOGGED + "Its battery lasts 72 hours."))
    assert [(f.rule, f.severity) for f in findings_of(result, "stable")] == [
        ("stable.answers", "note")
    ]


def test_retention_is_unchecked_without_a_time_and_inapplicable_without_a_cache():
    silent = audit_case(OF_2008, (" for at least 96 hours", ""))
    assert status_of(silent, "stable.retention") == "unchecked"
    direct = audit_rendered(without_nvram("Writes go straight to the SSDs."))
    assert status_of(direct, "stable.retention") == "not-applicable"
