package dev.snowshift.parity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.parity.result.CheckResult;
import dev.snowshift.parity.result.RunListener;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** In a large table, the source counts only the values that a sample of matching rows leaves in doubt. */
class LargeCensusTest {
    private static final String TABLE = """
            CREATE MACRO draw(i, n) AS (hash(i) % n)::INT;
            CREATE TABLE t AS SELECT i AS id, 1 AS n, 'c' || draw(i, 12) AS country, draw(i + 1, 5) AS plan, 'w' || draw(i + 2, 9) AS warehouse,
                IF(i BETWEEN 1000 AND 1400, 'legacy', 'web') AS channel, IF(i % 3 > 0, 'note ' || i, NULL) AS note FROM range(210000) r(i);
            """;
    private static final String NOISE =
            "DELETE FROM t WHERE draw(id + 7, 500) = 0; UPDATE t SET n = id WHERE draw(id + 9000000, 100) = 0;";

    private static List<CheckResult> compare(String damage, String... methods) {
        return Bench.embedded(TABLE, TABLE + damage)
                .run(
                        Stream.of(methods)
                                .map(method ->
                                        "table: t, key: id, name: " + method.split(",", 2)[0] + ", method: " + method)
                                .toList(),
                        new RunListener() {});
    }

    private static long passes(CheckResult result) {
        return result.bill().scans().stream()
                .filter(scan -> scan.purpose().contains("for the causes"))
                .count();
    }

    @Test
    void noiseCostsOnePassAndHoldsNothingBack() {
        CheckResult result = compare(NOISE, "values, ignore: channel").get(0);
        assertThat(result.comparison().causes()).isEmpty();
        assertThat(result.comparison().evidence().patterns()).isEmpty();
        assertThat(passes(result)).isEqualTo(1);
    }

    @Test
    void aSmallSegmentAndOneValuesNewestRowsAreFoundAmongNoise() {
        String damage = "DELETE FROM t WHERE (channel = 'legacy' AND id % 5 < 3) OR (warehouse = 'w3' AND id > 209800)";
        assertThat(compare(NOISE + damage, "values", "hashes")).allSatisfy(result -> {
            assertThat(result.comparison().evidence().patterns()).containsExactly("segment");
            assertThat(result.comparison().newestMissing()).isTrue();
        });
    }

    @Test
    void aColumnWithManyValuesIsNotGroupedBy() {
        assertThat(compare(
                        "UPDATE t SET id = -id WHERE id % 30000 = 15000",
                        "hashes, ignore: [n, country, plan, warehouse, channel]"))
                .allSatisfy(result -> assertThat(passes(result)).isEqualTo(1));
    }

    @Test
    void manyColumnsInDoubtAreCountedInSeveralPasses() {
        CheckResult result = compare("DELETE FROM t WHERE country = 'c1' AND plan = 2 AND warehouse = 'w3'", "sums")
                .get(0);
        assertThat(result.comparison().breakdown().segments())
                .extracting(segment -> segment.column() + " " + segment.value().text())
                .containsExactlyInAnyOrder("country c1", "plan 2", "warehouse w3");
        assertThat(passes(result)).isGreaterThan(2);
    }

    @Test
    void theExtraRowsValuesDoNotHideALostSegment() {
        String table = "CREATE TABLE t AS SELECT i AS id, 's' || i % 280 AS store FROM range(20000) r(i);";
        String damage =
                "DELETE FROM t WHERE store = 's7'; INSERT INTO t SELECT -1 - i, 'new' || i FROM range(100) r(i)";
        CheckResult result = Bench.embedded(table, table + damage).check("table: t, key: id, method: values");
        assertThat(result.comparison().evidence().patterns()).containsExactly("segment");
    }
}
