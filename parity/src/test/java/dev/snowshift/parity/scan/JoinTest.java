package dev.snowshift.parity.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.parity.value.Both;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class JoinTest {
    /** With no memory to spare every chunk goes to the file, and one partition is large enough to be split again. */
    @Test
    void recordsComeBackWholeFromDisk() {
        int records = 40_000;
        List<Long> joined = new ArrayList<>();
        try (Spill source = new Spill(0, new AtomicLong());
                Spill target = new Spill(0, new AtomicLong())) {
            for (int i = 0; i < records; i++) {
                byte[] record = ByteBuffer.allocate(i % 1000 == 0 ? 40_000 : 900)
                        .putLong(i)
                        .array();
                source.add(i * 400, record, record.length);
                target.add((records - 1 - i) * 400, record, record.length);
            }
            SpillJoin.groups(new Both<>(source, target), (from, to) -> {
                assertThat(from).hasSize(1).hasSameSizeAs(to);
                joined.add(from.get(0).longAt(0) + to.get(0).longAt(0));
            });
        }
        assertThat(joined).hasSize(records).containsOnly(records - 1L);
    }
}
