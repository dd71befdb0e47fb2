package dev.snowshift.parity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.parity.result.Breakdown;
import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Cell;
import dev.snowshift.parity.result.CheckResult;
import dev.snowshift.parity.result.Comparison;
import dev.snowshift.parity.result.RunListener;
import dev.snowshift.parity.result.Status;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class MartCausesTest {
    private static final String MACROS = """
            CREATE MACRO side(a, b) AS %s;
            CREATE MACRO draw(i, n) AS (md5_number_lower(i::VARCHAR) %% n)::INT;
            CREATE VIEW rows AS FROM range(1200) r(i);
            CREATE TABLE dim_customer AS SELECT side(i, 49 - i) AS customer_sk, i %% 2 AS tier_id, i + 100 AS customer_id FROM range(50) r(i);
            """;

    private record Mart(String name, String key, String causes, boolean hasRule, String query) {
        String check() {
            return "table: " + name + (key.isEmpty() ? "" : ", key: " + key);
        }
    }

    private static Bench bench(String tables, String damage) {
        return Bench.embedded(MACROS.formatted("a") + tables, MACROS.formatted("b") + tables + damage);
    }

    private static List<Mart> marts() throws IOException {
        try (InputStream in = MartCausesTest.class.getResourceAsStream("/marts.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" ?\\| ?", 5))
                    .map(cells -> new Mart(
                            cells[0],
                            cells[1],
                            cells[2],
                            !cells[3].isEmpty(),
                            cells[4] + (cells[4].contains(" FROM ") ? "" : " FROM rows")))
                    .toList();
        }
    }

    private static String kinds(CheckResult result) {
        return result.comparison() == null
                ? Bench.outcome(result)
                : result.comparison().causes().stream()
                        .map(Cause::kind)
                        .sorted(Comparator.reverseOrder())
                        .collect(Collectors.joining(" "));
    }

    /** The check with its causes' YAML merged in. */
    private static String mended(Mart mart, List<Cause> causes) {
        Map<String, String> keys = new LinkedHashMap<>(Map.of("table", mart.name()));
        if (!mart.key().isEmpty()) {
            keys.put("key", mart.key());
        }
        List<String> columns = new ArrayList<>();
        causes.stream()
                .flatMap(cause -> cause.yaml().lines())
                .filter(line -> !line.equals("columns:"))
                .forEach(line -> {
                    if (line.startsWith(" ")) {
                        columns.add(line);
                    } else {
                        keys.put(line.split(": ", 2)[0], line.split(": ", 2)[1]);
                    }
                });
        keys.put("columns", "{" + String.join(",", columns) + " }");
        return keys.entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", "));
    }

    @Test
    void eachMartGetsItsCauseAndARuleThatClearsOnlyThat() throws IOException {
        List<Mart> marts = marts();
        String tables = marts.stream()
                .map(mart -> "CREATE TABLE " + mart.name() + " AS SELECT " + mart.query() + ";")
                .collect(Collectors.joining("\n"));
        Bench bench = bench(tables, "");
        List<CheckResult> results = bench.run(marts.stream().map(Mart::check).toList(), new RunListener() {});
        List<String> checks = new ArrayList<>();
        StringBuilder damage = new StringBuilder();
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i < marts.size(); i++) {
            Mart mart = marts.get(i);
            List<Cause> causes = results.get(i).comparison() == null
                    ? List.of()
                    : results.get(i).comparison().causes();
            softly.assertThat(kinds(results.get(i))).as(mart.name()).isEqualTo(mart.causes());
            boolean hasRule = !causes.isEmpty() && causes.stream().allMatch(cause -> cause.yaml() != null);
            softly.assertThat(hasRule).as(mart.name() + " " + causes).isEqualTo(mart.hasRule());
            if (hasRule) {
                checks.add(mended(mart, causes));
                // The error lies in the column that the rule is for, unless the rule leaves that out.
                String column = causes.get(0).yaml().startsWith("columns")
                        ? causes.get(0).column()
                        : "n";
                damage.append(
                        "UPDATE %1$s SET %2$s = (SELECT max(%2$s) FROM %1$s WHERE rowid > 1) WHERE rowid = 1; UPDATE %1$s SET %2$s = NULL WHERE rowid = 2;"
                                .formatted(mart.name(), column));
            }
        }
        softly.assertThat(bench.run(checks, new RunListener() {}).stream()
                        .filter(result -> result.status() != Status.PASSED)
                        .map(result -> result.name() + " " + Bench.outcome(result)))
                .isEmpty();
        softly.assertThat(bench(tables, damage.toString()).run(checks, new RunListener() {}).stream()
                        .filter(result -> result.status() != Status.FAILED)
                        .map(CheckResult::name))
                .isEmpty();
        softly.assertAll();
    }

    @Test
    void aRenamedColumnIsFoundByItsValues() {
        String table = "CREATE TABLE t AS SELECT i AS id, 0 AS %s, i * 3 AS %s FROM range(%d) r(i)";
        Bench bench = Bench.embedded(table.formatted("a", "len_min", 3000), table.formatted("b", "minutes", 2990));
        assertThat(bench.check("table: t, key: id").comparison().causes())
                .filteredOn(cause -> cause.kind().equals("renamed_column"))
                .extracting(Cause::yaml)
                .containsExactly("columns:\n  len_min: { target: minutes }");
    }

    @Test
    void noiseSeldomGetsACause() {
        List<String> values = List.of(
                "amount = draw(i + #, 90000) / 100",
                "amount = amount + (draw(i + #, 9) - 4) / 100",
                "quantity = draw(i + #, 5)",
                "quantity = NULL",
                "tier = 't' || draw(i + #, 3)",
                "active = NOT active",
                "customer_sk = draw(i + #, 40)",
                "score = score * (0.5 + draw(i + #, 999) / 999)",
                "day = day + draw(i + #, 21) - 10",
                "updated_at = updated_at + to_seconds(draw(i + #, 90001) - 45000)",
                "note = md5((i + #)::VARCHAR)[:9]");
        StringBuilder tables = new StringBuilder();
        StringBuilder damage = new StringBuilder();
        List<String> checks = new ArrayList<>();
        int runs = Integer.getInteger("seeds", 110);
        for (int seed = 0; seed < runs; seed++) {
            Random random = new Random(seed);
            String hit = "draw(i * 1000 + " + seed + " + %d, 1000) < "
                    + List.of(5, 20, 50, 200, 1000).get(random.nextInt(5));
            String some = hit.replace("< 1000", "< 100");
            boolean loses = random.nextInt(3) == 0;
            tables.append("""
                    CREATE TABLE t%d AS SELECT i, (draw(i, 90000) / 100)::DECIMAL(9, 2) AS amount, draw(i + 1, 5) AS quantity, 't' || draw(i + 2, 3) AS tier,
                        draw(i + 3, 2) = 0 AS active, draw(i + 4, 40) AS customer_sk, draw(i + 5, 9999) / 7 AS score, DATE '2026-01-01' + (i // 4)::INT AS day,
                        TIMESTAMP '2026-01-01' + to_seconds(i * 21601) AS updated_at, 'note ' || i AS note FROM rows WHERE i < %d AND NOT (%s AND side(%s, %s));
                    """.formatted(
                            seed,
                            List.of(40, 200, 1200).get(random.nextInt(3)),
                            loses,
                            some.formatted(7_000_000),
                            some.formatted(8_000_000)));
            for (int i = 0; i <= random.nextInt(2); i++) {
                String change = values.get(random.nextInt(values.size()));
                damage.append("UPDATE t" + seed + " SET " + change.replace("#", "9000 + " + seed) + " WHERE "
                        + (change.contains("#") ? hit : some).formatted(i * 2_000_000) + ";");
            }
            checks.add("table: t" + seed + (seed % 4 == 0 ? "" : ", key: i"));
        }
        List<String> explained = bench(tables.toString(), damage.toString()).run(checks, new RunListener() {}).stream()
                .filter(result -> !kinds(result).isEmpty())
                .map(result -> result.name() + " "
                        + (result.comparison() == null
                                ? result.reasons()
                                : result.comparison().causes()))
                .toList();
        assertThat(explained).hasSizeLessThanOrEqualTo((runs - 1) / Integer.getInteger("odds", 100));
    }

    @Test
    void aSmallSegmentStillHoldsTheTableBackOnceItHasAnotherCause() {
        Comparison found = bench(
                        "CREATE TABLE t AS SELECT i AS id, IF(i % 40 = 0, side('silver', 'mid'), 'gold') AS tier FROM rows;",
                        "")
                .check("table: t, key: id")
                .comparison();
        assertThat(found.causes()).extracting(Cause::kind).containsExactly("value_mapping");
        assertThat(found.evidence().patterns()).containsExactly("segment");
        assertThat(found.breakdown().changes())
                .containsExactly(new Breakdown.Change(
                        "tier", new Cell(Cell.Form.TEXT, "silver"), new Cell(Cell.Form.TEXT, "mid"), 30, false));
    }

    @Test
    void privateValuesReachNoCauseChangeSegmentOrProfile() {
        Bench bench = bench("""
                CREATE TABLE t AS SELECT i AS id, IF(i % 3 = 0, side('Smith', 'Jones'), 'x') AS last_name, 777000 + i % 2 * side(1, 3) AS pay,
                    IF(i % 3 = 0, side('ann@example.com', 'bob@example.com'), 'x') AS remark FROM rows;""", "");
        for (String method : List.of("sums", "hashes")) {
            Comparison found = bench.check("table: t, key: id, columns: { pay: { pii: true } }, method: " + method)
                    .comparison();
            assertThat(found.causes()).extracting(Cause::kind).containsOnly("value_mapping");
            assertThat(found.toString()).doesNotContain("Smith", "Jones", "7770", "9324", "ann@", "bob@");
        }
    }

    @Test
    void tiedRanksInAKeyAreNoSurrogateThoughOnlyASampleIsKept() {
        String table =
                "CREATE TABLE t AS SELECT i // 10 AS shop, side(i % 10, xor(i % 10, 1)) AS rnk, 'p' || i AS product, 100 - i % 10 // 2 AS sold FROM range(20000) r(i);";
        assertThat(kinds(bench(table, "").check("table: t, key: [shop, rnk]"))).isEqualTo("tie_order");
    }

    @Test
    void aMappingIsCountedEvenIfEveryRowHasChanged() {
        CheckResult result = bench(
                        "CREATE TABLE t AS SELECT i AS id, side(i % 3, (i + 1) % 3) * 1.5 AS rate, side('a', 'b') || i % 4 AS tier FROM rows;",
                        "")
                .check("table: t, key: id");
        assertThat(kinds(result)).isEqualTo("value_mapping value_mapping");
        assertThat(result.bill().scans())
                .filteredOn(scan -> scan.purpose().contains("mapped"))
                .hasSize(1);
    }

    @Test
    void aCauseNamesItsRuleAndTheFileThatBuildsTheTable() {
        Bench bench = new Bench("""
                connections:
                  old: { url: "jdbc:duckdb:", setup: old.sql }
                  new: { url: "jdbc:duckdb:", setup: new.sql }
                defaults: { source: old, target: new }
                lineage: [old.sql]
                """);
        bench.write("old.sql", "CREATE TABLE t AS SELECT i AS id, floor(i / 7) AS v FROM range(99) r(i)");
        bench.write("new.sql", "CREATE TABLE t AS SELECT i AS id, i / 7 AS v FROM range(99) r(i)");
        assertThat(bench.check("table: t, key: id").comparison().causes().get(0).message())
                .endsWith("See the translation rule integer-division. The table is built by old.sql.");
    }
}
