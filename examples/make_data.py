"""Writes the examples' tables: a year of rides on a made-up city's shared bicycles."""

import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

DISTRICTS = ("Harbour", "Hillside", "Old Town", "Riverside", "University")
PLACES = ("Gate", "Library", "Market", "Park")
#: The price of starting a ride, and of each minute.
PLANS = {
    "annual": (Decimal("0.00"), Decimal("0.05")),
    "monthly": (Decimal("0.50"), Decimal("0.08")),
    "single": (Decimal("1.00"), Decimal("0.20")),
}
NUM_RIDES = 5000


def stations() -> pa.Table:
    places = [(district, place) for district in DISTRICTS for place in PLACES]
    return pa.Table.from_pylist(
        [
            {"station_id": number, "name": f"{district} {place}", "district": district}
            for number, (district, place) in enumerate(places, 1)
        ]
    )


def plans() -> pa.Table:
    price = pa.decimal128(4, 2)
    schema = pa.schema({"plan": pa.string(), "start_fee": price, "minute_fee": price})
    return pa.Table.from_pylist(
        [dict(zip(schema.names, (plan, *fees), strict=True)) for plan, fees in PLANS.items()],
        schema,
    )


def rides(num_stations: int) -> pa.Table:
    draw = random.Random(1)
    new_year = datetime(2025, 1, 1, tzinfo=UTC)
    return pa.Table.from_pylist(
        [
            {
                "ride_id": number,
                "station_id": 1 + int(draw.triangular(0, num_stations)),
                "plan": draw.choices(list(PLANS), weights=(5, 3, 2))[0],
                "started_at": new_year + timedelta(days=365) * number / (NUM_RIDES + 1),
                "minutes": 2 + int(draw.expovariate(1 / 15)),
            }
            for number in range(1, NUM_RIDES + 1)
        ]
    )


def main() -> None:
    folder = Path(__file__).parent / "data"
    folder.mkdir(exist_ok=True)
    tables = {"stations": stations(), "plans": plans(), "rides": rides(stations().num_rows)}
    for name, table in tables.items():
        pq.write_table(table, folder / f"{name}.parquet")


if __name__ == "__main__":
    main()
