package dev.snowshift.parity.plan;

import dev.snowshift.parity.result.Bill;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/** Lists a check's scans as they are made, over all its attempts. Thread-safe. */
public final class ScanLog {
    /** Asking a warehouse for its bytes takes longer than reading a table smaller than this. */
    private static final long FEWEST_ROWS_WORTH_ASKING = 100_000;

    private final List<Bill.Scan> scans = new ArrayList<>();
    private OptionalLong bytes = OptionalLong.empty();

    public synchronized void add(Role role, String purpose, long rowsHashed) {
        scans.add(new Bill.Scan(role.toString(), purpose, rowsHashed));
    }

    /** Adds a scan that hashes no row. */
    public void add(Role role, String purpose) {
        add(role, purpose, 0);
    }

    /** Adds the bytes that each side has read since it was last asked. */
    public void addBytes(CheckPlan plan, long rows) {
        if (rows >= FEWEST_ROWS_WORTH_ASKING) {
            Both<OptionalLong> read = plan.onBothSides(role -> plan.side(role).takeBytesScanned());
            read.source().ifPresent(this::addBytes);
            read.target().ifPresent(this::addBytes);
        }
    }

    private synchronized void addBytes(long more) {
        bytes = OptionalLong.of(bytes.orElse(0) + more);
    }

    public synchronized Bill bill() {
        // The sides run at once, so only the order within each is the same from run to run.
        return new Bill(
                scans.stream().sorted(Comparator.comparing(Bill.Scan::side)).toList(), bytes);
    }
}
