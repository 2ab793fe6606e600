from tests.plans import two_storeys
from tests.webapp.exports.readers import table
from webapp.exports import download
from webapp.exports.options import Options


def test_rooms_and_totals_say_how_they_were_counted():
    rows = table(download(two_storeys(), "csv", "plan", Options(units="both")).content)
    found = {(row["Floor"], row["Name"]): row for row in rows}
    kitchen = found["Floor 1", "Kitchen"]
    assert [kitchen[name] for name in ("Width (m)", "Depth (m)", "Area (m²)", "Area (sq ft)", "Basis")] == [
        *("1.95", "2.4", "4.68", "50.38", "Measured")
    ]
    assert found["Floor 1", "Bathroom"]["Basis"] == "Inferred"
    totals = {name: (row["Area (m²)"], row["Basis"]) for (floor, name), row in found.items() if floor == "Attic"}
    assert totals["Gross external area"] == ("26.04", "Estimated scale")
    whole = {name: float(row["Area (m²)"]) for (floor, name), row in found.items() if floor == "All floors"}
    assert (whole["Net room area"], whole["Balconies"], whole["Inferred rooms"]) == (78.48, 5.6, 9.05)
    assert all(row["Rule"] for row in rows)


def test_no_part_of_a_name_can_begin_a_formula():
    plan = two_storeys()
    plan.floors[0].rooms[0].name = "=1;=2;＠3; four"
    assert "'=1;'=2;'＠3; four" in [row["Name"] for row in table(download(plan, "csv", "plan").content)]
