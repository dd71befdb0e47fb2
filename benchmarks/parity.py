#!/usr/bin/env python3
"""Times check and diff, whole process, on a scratch PostgreSQL server on this machine.

The server must trust the user postgres. The databases src and tgt are created, and filled from orders.sql as needed.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from timing import ROOT, SNOWSHIFT, Run, header, median, row, run

HERE = Path(__file__).parent
MILLION = 1_000_000
# Changed, missing and extra rows in a million.
SCENARIOS = {
    "identical": (0, 0, 0),
    "ten": (10, 0, 0),
    "ten_late": (10, 0, 0),
    "mixed01": (600, 200, 200),
    "mixed1": (6000, 2000, 2000),
    "changed5": (50_000, 0, 0),
}
OTHERS = "customer_id, discount, status, note, is_gift, order_date, created_at, shipped_at"
ROUNDED = {"amount": "round(amount, 1)", "discount": "coalesce(discount, 0)"}
# How SQL that rebuilds the table might change it.
REBUILT = {
    "plus_one": {"amount": "amount + 1"},
    "two_causes": ROUNDED,
    "four_causes": ROUNDED | {"status": "upper(status)", "created_at": "created_at + interval '7 hours'"},
    "renumbered": {"id": "2 * row_number() over (order by md5(id::text))"},
}
LABEL_VALUES = (40, 4, 12, 5, 2, 9, 8, 3, 20, 6)
BARE_CHECKSUM = """select count(*), sum(('x' || substr(md5(concat_ws('|', id, customer_id, quantity, amount, discount,
    octet_length(status), status, octet_length(note), note, is_gift, order_date, created_at, shipped_at)), 18))::bit(60)::bigint)
    from {}"""


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.port: int = options.port
        for database in ("src", "tgt"):
            if not self.sql("postgres", f"select 1 from pg_database where datname = '{database}'"):
                self.sql("postgres", f"create database {database}")
        self.data_folder = Path(self.sql("postgres", "show data_directory"))
        self.connect(self.port)

    def connect(self, port: int) -> None:
        lines = [f'  {name}: {{ url: "jdbc:postgresql://127.0.0.1:{port}/{name}", user: postgres }}' for name in ("src", "tgt")]
        (self.folder / "snowshift.yml").write_text("connections:\n" + "\n".join(lines))

    def psql(self, database: str, *arguments: str) -> str:
        command = ["psql", "-qAt", "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres", "-d", database, *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def sql(self, database: str, statement: str) -> str:
        return self.psql(database, "-c", statement)

    def tables(self, key: str, scenario: str, rows: int = MILLION) -> tuple[str, str]:
        if scenario == "ten_late":
            # One of "ten" happens to be among the first rows, at which a check glances.
            source, same = self.tables(key, "identical", rows)
            changed = f"quantity + (row_number() over () % {rows // 10} = 0)::int::smallint as quantity"
            return source, self.derived("tgt", f"{key}_ten_late_{rows}", f"select id, {changed}, amount, {OTHERS} from {same}")
        size = "" if rows == MILLION else f"_{rows}"
        schemas = {"src": f"{key}{size}", "tgt": f"{key}_{scenario}{size}"}
        for (database, schema), side in zip(schemas.items(), ("source", "target")):
            if not self.sql(database, f"select to_regclass('{schema}.orders')"):
                settings = {"side": side, "key": key, "scenario": scenario, "schema": schema, "rows": rows}
                self.psql(database, *[f"-v{name}={value}" for name, value in settings.items()], "-f", str(HERE / "orders.sql"))
        return schemas["src"] + ".orders", schemas["tgt"] + ".orders"

    def derived(self, database: str, table: str, query: str) -> str:
        self.sql(database, f"set client_min_messages = error; create table if not exists {table} as {query}; analyze {table}")
        self.sql(database, f"vacuum freeze {table}")
        return table

    def server_cpu(self) -> float:
        """Seconds used by the server's ended sessions. Linux only."""
        time.sleep(0.2)
        pid = (self.data_folder / "postmaster.pid").read_text().split()[0]
        fields = Path(f"/proc/{pid}/stat").read_text().split()
        return (int(fields[15]) + int(fields[16])) / os.sysconf("SC_CLK_TCK")

    def snowshift(self, arguments: list[str], expected: tuple[int, int, int] | None, java: str = "", program: str = "") -> Run:
        command = [program or SNOWSHIFT, *arguments, "--format", "json"]

        def first_run() -> Run:
            shutil.rmtree(self.folder / ".snowshift", ignore_errors=True)
            return run(command, env={"SNOWSHIFT_JAVA_OPTIONS": java}, cwd=self.folder)

        result = median(first_run() for _ in range(self.options.runs))
        check = json.loads(result.output)["checks"][0]
        if check["status"] == "error" or expected not in (None, (check["changed"], check["missing"], check["extra"])):
            sys.exit(f"wrong result from {arguments}: {check}")
        return result

    def diff(self, tables: tuple[str, str], expected: tuple[int, int, int] | None, *more: str, java: str = "") -> Run:
        return self.snowshift(["diff", f"src:{tables[0]}", f"tgt:{tables[1]}", "--key", "id", *more], expected, java)

    def check(self, tables: tuple[str, str], expected: tuple[int, int, int], more: str = "") -> Run:
        sides = f"source: {{ connection: src, table: {tables[0]} }}, target: {{ connection: tgt, table: {tables[1]} }}"
        (self.folder / "checks.yml").write_text(f"checks: [{{ {sides}, key: id, {more} }}]")
        return self.snowshift(["check"], expected)

    def reladiff(self, tables: tuple[str, str], runs: int, *settings: str, port: int = 0) -> Run:
        url = f"postgresql://postgres@127.0.0.1:{port or self.port}/"
        command = [self.options.reladiff, url + "src", tables[0], url + "tgt", tables[1], "-k", "id", "-c", "%", "--stats"]
        return median(run([*command, *settings], self.options.limit) for _ in range(runs))

    def cases(self) -> list[tuple[str, str]]:
        return [(key, scenario) for key in self.options.keys for scenario in self.options.scenarios]


def best_settings(scenario: str) -> list[str]:
    """Returns reladiff's quickest settings. Once anything differs, it does best to download both tables."""
    bisection = ["--bisection-factor", "2"] if scenario == "identical" else ["--bisection-threshold", str(2**129)]
    return ["-j", "2", "--assume-unique-key", "--skip-sort-results", *bisection]


def commands(bench: Bench) -> None:
    header("Input", "`check` s", "`diff` s", "Peak MB")
    demo = bench.snowshift(["check", str(ROOT / "parity-configs/demo")], None)
    row("the demo", demo.wall, "", round(demo.peak_mb))
    for rows, scenario in ((10_000, "mixed1"), (MILLION, "identical"), (MILLION, "mixed1")):
        tables = bench.tables("bigint", scenario, rows)
        changed, missing, extra = (count * rows // MILLION for count in SCENARIOS[scenario])
        check = bench.check(tables, (changed, missing, extra))
        row(f"{rows:,} rows, {scenario}", check.wall, bench.diff(tables, (changed, missing, extra)).wall, round(check.peak_mb))


def peer(bench: Bench) -> None:
    header("Key, scenario", "Snowshift s", "reladiff's best s", "Ratio")
    for key, scenario in bench.cases():
        tables = bench.tables(key, scenario)
        ours = bench.diff(tables, SCENARIOS[scenario])
        theirs = bench.reladiff(tables, bench.options.runs, *best_settings(scenario))
        row(f"{key}, {scenario}", ours.wall, theirs.wall, theirs.wall / ours.wall)


def peer_defaults(bench: Bench) -> None:
    header("Key, scenario", "Snowshift s", "reladiff's defaults s", "Ratio")
    for key, scenario in bench.cases():
        tables = bench.tables(key, scenario)
        ours, theirs = bench.diff(tables, SCENARIOS[scenario]), bench.reladiff(tables, 1)
        over = "over " * theirs.stopped
        row(f"{key}, {scenario}", ours.wall, f"{over}{theirs.wall:.0f}", f"{over}{theirs.wall / ours.wall:.0f}")


def hashing(bench: Bench) -> None:
    header("Key, scenario", "Bare checksums s", "Chosen", "Duplicates add", "`sums`", "`hashes`")

    def cpu(work: Callable[[], object]) -> float:
        before = bench.server_cpu()
        work()
        return (bench.server_cpu() - before) / int(bench.options.runs)

    def bare(tables: tuple[str, str]) -> None:
        for database, table in [*zip(("src", "tgt"), tables)] * bench.options.runs:
            bench.sql(database, BARE_CHECKSUM.format(table))

    def check(tables: tuple[str, str], scenario: str, method: str) -> float:
        # Below the table's size, max_fetch keeps a fast link from tempting the check to skip hashing.
        return cpu(lambda: bench.check(tables, SCENARIOS[scenario], f"method: {method}, max_fetch: 100000"))

    for key, scenario in bench.cases():
        tables = bench.tables(key, scenario)
        floor = cpu(lambda: bare(tables))
        counting = check(tables, scenario, "auto")
        # An enforced key on either side turns the count of repeated keys off.
        bench.sql("src", f"alter table {tables[0]} add constraint enforced primary key (id)")
        try:
            chosen, sums, hashes = (check(tables, scenario, method) / floor for method in ("auto", "sums", "hashes"))
        finally:
            bench.sql("src", f"alter table {tables[0]} drop constraint enforced")
        row(f"{key}, {scenario}", floor, chosen, counting / floor - chosen, sums, hashes)


@contextmanager
def slow_link(bench: Bench) -> Iterator[int]:
    """Puts 100 Mbit/s and 20 ms between the clients and the server, and gives the port to use."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, str(HERE / "slow_link.py"), str(port), str(bench.port), "100", "20"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as proxy:
        try:
            assert proxy.stdout and proxy.stdout.readline()
            bench.connect(port)
            yield port
        finally:
            proxy.terminate()
            bench.connect(bench.port)


def link(bench: Bench) -> None:
    header("Key, scenario", "auto s", "sums s", "hashes s", "values s", "auto to best")
    with slow_link(bench):
        for key, scenario in bench.cases():
            tables = bench.tables(key, scenario)
            walls = [bench.diff(tables, SCENARIOS[scenario], "--method", m).wall for m in ("auto", "sums", "hashes", "values")]
            row(f"{key}, {scenario}", *walls, walls[0] / min(walls[1:]))


def peer_on_link(bench: Bench) -> None:
    """Forces the method that a first run between warehouses takes, which has no timing of the link to go by."""
    header("Key, scenario", "Method", "Snowshift s", "reladiff's best s", "Ratio")
    with slow_link(bench) as port:
        for key, scenario in bench.cases():
            tables = bench.tables(key, scenario)
            method = "hashes" if sum(SCENARIOS[scenario]) > 3000 else "sums"
            ours = bench.diff(tables, SCENARIOS[scenario], "--method", method)
            theirs = bench.reladiff(tables, 1, *best_settings(scenario), port=port)
            row(f"{key}, {scenario}", f"`{method}`", ours.wall, theirs.wall, theirs.wall / ours.wall)


def scale(bench: Bench) -> None:
    header("In a 512 MiB heap", "1M rows s", "10M rows s", "Ratio")
    walls: dict[str, list[float]] = {"identical": [], "every row differs": []}
    for rows in (MILLION, 10 * MILLION):
        source, target = bench.tables("bigint", "identical", rows)
        changed = bench.derived("tgt", f"all_changed_{rows}", rebuilt(target, REBUILT["plus_one"]))
        walls["identical"].append(bench.diff((source, target), (0, 0, 0), java="-Xmx512m").wall)
        walls["every row differs"].append(bench.diff((source, changed), (rows, 0, 0), java="-Xmx512m").wall)
    for name, (small, large) in walls.items():
        row(name, small, large, large / small)


def shapes(bench: Bench) -> None:
    header("Input, 1% different", "`diff` s", "Peak MB")
    tables = bench.tables("bigint", "mixed1")
    for database, table in zip(("src", "tgt"), tables):
        bench.sql(database, f"\\copy {table} to '{bench.folder / database}.csv' csv header")
    for name, target in (("two CSV files, 1M rows", "tgt.csv"), ("CSV and PostgreSQL, 1M rows", f"tgt:{tables[1]}")):
        result = bench.snowshift(["diff", "src.csv", target, "--key", "id"], SCENARIOS["mixed1"])
        row(name, result.wall, round(result.peak_mb))
    wide = "select n as id, " + ", ".join(f"n * {i} as c{i}" for i in range(398)) + ", {} as last from generate_series(1, 50000) n"
    pair = bench.derived("src", "wide", wide.format("0")), bench.derived("tgt", "wide", wide.format("(n % 100 = 0)::int"))
    result = bench.diff(pair, (500, 0, 0))
    row("400 columns, 50,000 rows", result.wall, round(result.peak_mb))


def explaining(bench: Bench) -> None:
    """Times this build beside each of --builds, on tables whose differences have causes and on some with scattered ones."""
    builds: list[str] = bench.options.builds
    header("Target", "This build s", *[title for build in builds for title in (f"{build} s", "Ratio")])
    source, same = bench.tables("bigint", "identical")
    cases = {name: (source, bench.derived("tgt", name, rebuilt(same, changes))) for name, changes in REBUILT.items()}
    cases |= {scenario: bench.tables("bigint", scenario) for scenario in ("identical", "ten_late", "mixed1")}
    labels = ", ".join(f"'v' || abs(hashint8(id + {i})) % {values} as label_{i}" for i, values in enumerate(LABEL_VALUES))
    mart = f"select id, amount, created_at, order_date, {labels} from "
    cases["labels"] = bench.derived("src", "labels", mart + source), bench.derived("tgt", "labels", mart + cases["mixed1"][1])
    for name, (old, new) in cases.items():
        arguments = ["diff", f"src:{old}", f"tgt:{new}", "--key", "id"]
        ours, *others = (bench.snowshift(arguments, None, program=build).wall for build in ("", *builds))
        row(name, ours, *[figure for wall in others for figure in (wall, ours / wall)])


def rebuilt(table: str, changes: dict[str, str]) -> str:
    columns = ["id", "quantity", "amount", *OTHERS.split(", ")]
    return "select " + ", ".join(f"{changes.get(column, column)} as {column}" for column in columns) + f" from {table}"


def main() -> None:
    parts = {part.__name__: part for part in (commands, peer, peer_defaults, hashing, link, peer_on_link, scale, shapes, explaining)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=list(parts))
    parser.add_argument("--port", type=int, default=5432)
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    parser.add_argument("--keys", nargs="+", default=["bigint", "uuid"])
    parser.add_argument("--scenarios", nargs="+", default=list(SCENARIOS))
    parser.add_argument("--reladiff", default="reladiff", help="its command")
    parser.add_argument("--builds", nargs="+", default=[], help="the commands of other builds of Snowshift, for explaining")
    parser.add_argument("--limit", type=float, default=120, help="seconds after which reladiff is stopped")
    options = parser.parse_args()
    subprocess.run([SNOWSHIFT, "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in options.parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
