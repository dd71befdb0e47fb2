package dev.snowshift.parity.causes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchedRowsTest {
    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.02, 0.5, 0.995})
    void theLeastIsNeverAboveTheTruthAndNotFarBelowIt(double share) {
        int size = 4000;
        ParsedRow any = column -> null;
        MatchedRows sample = new MatchedRows(Collections.nCopies(size, any), 250, 1);
        Random random = new Random(1);
        for (int trial = 0; trial < 500; trial++) {
            long sampled = random.doubles(size).filter(draw -> draw < share).count();
            assertThat(sample.leastInTable(sampled) / 1e6).isBetween(share - 0.09, share);
        }
    }
}
