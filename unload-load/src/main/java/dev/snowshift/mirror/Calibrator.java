package dev.snowshift.mirror;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Column;
import dev.snowshift.parity.plan.Calibration;
import dev.snowshift.parity.plan.Checksum;
import dev.snowshift.parity.value.Both;
import java.util.List;

/** Makes each load's checksums. The warehouses hash test values once for each kind of column in a run. Thread-safe. */
final class Calibrator {
    private final SessionPool redshift;
    private final SessionPool snowflake;
    private final Calibration calibration = new Calibration();

    Calibrator(SessionPool redshift, SessionPool snowflake) {
        this.redshift = redshift;
        this.snowflake = snowflake;
    }

    Checksums checksums(LoadPlan plan) {
        if (!plan.verifies()) {
            return new Checksums(plan, null, null);
        }
        return new Checksums(
                plan,
                checksum(Checksums.movedPairs(plan)),
                plan.mayMeetOldVersions() ? checksum(Checksums.keyPairs(plan)) : null);
    }

    /** Calibrates in sessions of its own, since a test that fails would abort a load's transaction. */
    private synchronized Checksum checksum(List<Both<Column>> columns) {
        return redshift.use(source -> snowflake.use(target -> {
            Checksum checksum = new Checksum(
                    new Both<>(source, target), columns, () -> SessionPool.probeTable(source), calibration);
            if (!checksum.uncovered().isEmpty()) {
                throw unprovable(checksum);
            }
            return checksum;
        }));
    }

    private static SnowshiftException unprovable(Checksum checksum) {
        return SnowshiftException.failure("the copy can't be proven: "
                        + (checksum.doubts().isEmpty()
                                ? "no hash covers " + String.join(", ", checksum.uncovered())
                                : String.join("; ", checksum.doubts())))
                .hint("mirror it with --no-verify, then run 'snowshift diff', which compares such columns by value");
    }
}
