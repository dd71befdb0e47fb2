package dev.snowshift.parity;

import dev.snowshift.config.Project;
import dev.snowshift.connections.snowflake.SnowflakeEngine;
import dev.snowshift.parity.checks.Method;
import dev.snowshift.parity.method.MethodChoice;
import dev.snowshift.parity.partition.PartitionScan;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.scan.Scan;
import dev.snowshift.parity.scan.ScanOptions;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a check would start.
 *
 * @param reason why the method was chosen
 * @param estimatedRows 0 or less if the catalogs have no estimate
 * @param key empty if the whole row is the key
 * @param streamed columns that no hash covers
 * @param countingSql what first counts the partitions, if the check has any
 * @param laterScans each further scan that may follow, and when
 */
public record Preview(
        Method method,
        String reason,
        long estimatedRows,
        int columns,
        List<String> key,
        List<String> streamed,
        Both<String> sides,
        Both<String> sql,
        Optional<Both<String>> countingSql,
        List<String> laterScans) {

    static Preview of(CheckPlan plan, Project project) {
        Scan scan = new Scan(plan, project, ScanOptions.NONE, doing -> {});
        MethodChoice choice = scan.choice();
        return new Preview(
                choice.method(),
                choice.reason(),
                plan.estimatedRows(),
                plan.pairs().size(),
                plan.pairs().stream()
                        .filter(pair -> pair.identifies() && plan.pairing().hasKey())
                        .map(ColumnPair::name)
                        .toList(),
                plan.hashing().streamed().stream().map(ColumnPair::name).toList(),
                Both.of(role -> plan.side(role).toString()),
                Both.of(role -> scan.firstSql(choice.method(), role)),
                PartitionScan.settingsOf(plan)
                        .map(settings -> Both.of(role -> PartitionScan.countingSql(plan, settings, role))),
                laterScans(plan, choice.method()));
    }

    private static List<String> laterScans(CheckPlan plan, Method first) {
        List<String> scans = new ArrayList<>();
        if (first == Method.SUMS) {
            scans.add("if many sums differ, each row's hash where they do");
        }
        if (first != Method.VALUES) {
            scans.add("if hashes differ, the values of the suspect rows");
        }
        if (plan.lateness().isPresent() || !plan.check().recheck().isZero()) {
            scans.add("if rows differ, a second look at them");
        }
        scans.add("if rows differ, counts of some columns, for the causes and the gate");
        if (Stream.of(Role.values())
                .anyMatch(role -> plan.side(role).countUnfiltered().isPresent())) {
            scans.add("a count of the rows that the filter leaves out");
        }
        if (plan.side(Role.TARGET).session().engine().name().equals(SnowflakeEngine.NAME)) {
            scans.add(
                    "if the target has changed since mirror last loaded it, a fingerprint, until it is seen to differ from that load");
        }
        return scans;
    }
}
