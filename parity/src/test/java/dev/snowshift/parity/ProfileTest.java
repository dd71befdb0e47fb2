package dev.snowshift.parity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.parity.result.Breakdown;
import dev.snowshift.parity.result.CheckResult;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final List<String> METHODS = List.of("values", "sums", "hashes");

    private static Bench bench(int rows, String columns, String damage) {
        String table = "CREATE TABLE t AS SELECT i AS id, " + columns + " FROM range(" + rows + ") r(i);";
        return Bench.embedded(table, table + damage);
    }

    /** Each column as its name, and then each side's NULLs, sum, least and greatest value. */
    private static List<String> profiles(CheckResult result) {
        return result.comparison().breakdown().profiles().stream()
                .map(profile -> profile.column() + " " + text(profile.source()) + " | " + text(profile.target()))
                .toList();
    }

    private static String text(Breakdown.Summary side) {
        return Stream.of(side.sum(), side.least(), side.greatest())
                .map(cell -> cell == null ? "-" : cell.text())
                .collect(Collectors.joining(" ", side.nulls() + " ", ""));
    }

    @Test
    void itIsTheSameWhicheverScanTakesIt() {
        Bench bench = bench(
                1200,
                "i::DECIMAL(9, 2) AS amount, DATE '2026-01-01' + (i // 600)::INT AS day, IF(i % 2 = 0, 'x', NULL) AS note",
                "DELETE FROM t WHERE id % 100 = 7; UPDATE t SET amount = NULL WHERE id % 100 = 5; UPDATE t SET amount = -1.5 WHERE id = 3");
        for (String method : METHODS) {
            assertThat(profiles(bench.check("table: t, key: id, method: " + method)))
                    .as(method)
                    .containsExactly(
                            "id 0 - 0 1199 | 0 - 0 1199",
                            "amount 0 719400.00 0.00 1199.00 | 12 706051.50 -1.50 1199.00",
                            "day 0 - 2026-01-01 2026-01-02 | 0 - 2026-01-01 2026-01-02",
                            "note 600 - - - | 588 - - -");
        }
    }

    @Test
    void aLargeEqualTableHasOneFromItsOnlyScan() {
        CheckResult result = bench(20_000, "i % 5 AS n", "").check("table: t, key: id");
        assertThat(profiles(result)).contains("n 0 40000 0 4 | 0 40000 0 4");
        assertThat(result.bill().scans()).hasSize(2);
    }

    @Test
    void anEndThatTheTargetMayHaveLostIsNotGuessed() {
        Bench bench = bench(20_000, "i AS n", "DELETE FROM t WHERE id >= 19990");
        assertThat(profiles(bench.check("table: t, key: id, method: hashes")))
                .contains("n 0 199990000 0 19999 | 0 199790055 0 -");
    }

    @Test
    void rowsThatAgreeOnlyUnderARuleKeepTheirOwnFigures() {
        Bench bench = bench(
                20_000,
                "IF(i % 2 = 0, 'x', NULL) AS note, TIMESTAMP '2026-01-01 00:00:00.5' AS at, i % 5 AS n",
                "UPDATE t SET note = coalesce(note, ''), \"at\" = '2026-01-01 00:00:00'; DELETE FROM t WHERE id BETWEEN 5 AND 14");
        String check = "table: t, key: id, columns: { note: { null_as_empty: true }, at: { precision: s } }, method: ";
        List<String> exact = profiles(bench.check(check + "values"));
        assertThat(exact).contains("note 10000 - - - | 0 - - -");
        assertThat(profiles(bench.check(check + "sums"))).isEqualTo(exact);
        assertThat(profiles(bench.check(check + "hashes")))
                .isNotEmpty()
                .noneMatch(line -> line.matches("(note|at) .*"));
    }

    @Test
    void pendingRowsAreInItByEveryMethod() {
        Bench bench = bench(
                1200,
                "1 AS n, TIMESTAMP '2026-01-01' + to_hours(i) AS created_at",
                "DELETE FROM t WHERE id % 100 = 7 OR id BETWEEN 1190 AND 1195");
        for (String method : METHODS) {
            CheckResult result = bench.check(
                    "table: t, key: id, watermark: { column: created_at, until: '2026-02-18' }, method: " + method);
            assertThat(profiles(result)).as(method).contains("n 0 1200 1 1 | 0 1182 1 1");
        }
    }
}
