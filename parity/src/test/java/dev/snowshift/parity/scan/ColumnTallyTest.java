package dev.snowshift.parity.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.plan.Field;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import dev.snowshift.parity.value.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColumnTallyTest {
    private static final List<String> ODD_NUMBERS =
            List.of("007", "-", "", "1.", ".5", "1e3", "NaN", "1.2.3", "-0.00", "99999999999999999999");
    private static final List<String> ODD_TIMES = List.of(
            "infinity",
            "2024-03-01 01:00 PM",
            "2024-03-01T12:00:00",
            "2024-03-01 05:00:00-11",
            "2024-03-01 BC",
            "2024-13-01",
            "12024-03-01",
            "soon");

    private static String number(Random random) {
        long digits = random.nextLong() >> random.nextInt(4, 64);
        return BigDecimal.valueOf(digits, random.nextInt(20) == 0 ? random.nextInt(4) : 0)
                .toPlainString();
    }

    private static String time(Random random) {
        LocalDateTime time = LocalDateTime.of(2024, 3, 1, 0, 0).plusNanos(random.nextLong(200_000_000) * 1_000_000);
        return switch (random.nextInt(3)) {
            case 0 -> time.toLocalDate().toString();
            case 1 -> TimeText.format(time.withNano(0));
            default -> TimeText.format(time);
        };
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACT", "TIMESTAMP"})
    void theQuickReadingGivesWhatParsingEachValueWould(Kind kind) {
        Field field = new Field("c", "c", ColumnType.of(kind));
        ColumnPair pair = new ColumnPair(field, field, Agreement.plain(kind, kind), false, false);
        List<String> odd = kind == Kind.EXACT ? ODD_NUMBERS : ODD_TIMES;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            ColumnTally tally = ColumnTally.of(pair, Role.SOURCE);
            Profile expected = Profile.EMPTY;
            for (int i = 0; i < 5 + seed % 60; i++) {
                String text = seed % 2 == 0 && random.nextInt(10) == 0
                        ? odd.get(random.nextInt(odd.size()))
                        : kind == Kind.EXACT ? number(random) : time(random);
                byte[] padded = ("9" + text + "9").getBytes(UTF_8);
                tally.add(padded, 1, padded.length - 1);
                expected = expected.plus(Profile.of(Values.parse(kind, text)));
            }
            assertThat(tally.profile())
                    .as("seed " + seed)
                    .usingRecursiveComparison()
                    .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aSumMayOutgrowALong() {
        Field field = new Field("c", "c", ColumnType.of(Kind.EXACT));
        ColumnTally tally = ColumnTally.of(
                new ColumnPair(field, field, Agreement.plain(Kind.EXACT, Kind.EXACT), false, false), Role.SOURCE);
        byte[] large = "999999999999999999".getBytes(UTF_8);
        for (int i = 0; i < 100; i++) {
            tally.add(large, 0, large.length);
        }
        assertThat(tally.profile().sum()).isEqualByComparingTo("99999999999999999900");
    }
}
