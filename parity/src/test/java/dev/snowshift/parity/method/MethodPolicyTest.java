package dev.snowshift.parity.method;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.parity.checks.Method;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodPolicyTest {
    /** Facts from words such as {@code rows=100 join}. The probes that were asked for are noted. */
    private static final class Facts implements MethodFacts {
        private final Map<String, String> given = new HashMap<>();
        private final Set<String> probes = new LinkedHashSet<>();

        Facts(String words) {
            for (String word : words.split(" +", -1)) {
                given.put(word.replaceFirst("=.*", ""), word.replaceFirst(".*=", ""));
            }
        }

        @Override
        public Method requested() {
            return Method.valueOf(given.getOrDefault("method", "AUTO"));
        }

        @Override
        public boolean keyCanBeHashed() {
            return !unhashedColumns().contains("id");
        }

        @Override
        public List<String> unhashedColumns() {
            return Stream.ofNullable(given.get("unhashed")).toList();
        }

        @Override
        public long estimatedRows() {
            return (long) number("rows").orElse(1e6);
        }

        @Override
        public long maxFetch() {
            return (long) number("maxFetch").orElse(30e6);
        }

        @Override
        public boolean sourceIsColumnar() {
            return hasWarehouse();
        }

        @Override
        public boolean isTyped() {
            return !given.containsKey("csv");
        }

        @Override
        public boolean hasWarehouse() {
            return given.containsKey("warehouse");
        }

        @Override
        public OptionalDouble differedLastTime() {
            return number("last");
        }

        @Override
        public OptionalDouble differingInFirstRows() {
            probes.add("first");
            return number("first");
        }

        @Override
        public OptionalDouble linkBytesPerSecond() {
            probes.add("link");
            return number("link");
        }

        @Override
        public boolean canJoinInTarget() {
            probes.add("join");
            return given.containsKey("join");
        }

        private OptionalDouble number(String name) {
            return Stream.ofNullable(given.get(name))
                    .mapToDouble(Double::parseDouble)
                    .findFirst();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            # A requested method is used if it can be.
            method=VALUES unhashed=id            | VALUES | asks for it                | ""
            method=HASHES unhashed=v link=1e9    | HASHES | asks for it                | ""
            method=HASHES unhashed=id            | VALUES | can't hash id              | ""
            method=SUMS last=1                   | SUMS   | asks for it                | ""
            method=SUMS unhashed=v               | HASHES | can't hash v               | ""
            method=JOIN join rows=1              | JOIN   | asks for it                | join
            method=JOIN                          | HASHES | needs a Redshift source    | join
            method=JOIN join unhashed=v          | HASHES | can't hash v               | ""
            # Columns that can't be hashed rule out sums and joins.
            unhashed=id                          | VALUES | can't hash id              | ""
            unhashed=v                           | HASHES | can't hash v               | link
            unhashed=v link=1e9                  | VALUES | quicker to fetch           | link
            unhashed=v rows=1e9 join             | HASHES | can't hash v               | ""
            # Only a large table has its first rows read, and in a warehouse only on its first run.
            rows=199999 first=1                  | SUMS   | no difference              | ""
            rows=200000 first=1                  | HASHES | too many rows in doubt     | first link
            rows=200000 first=1 last=0 warehouse | SUMS   | no difference              | ""
            rows=200000 first=0.01 warehouse     | HASHES | too many rows in doubt     | first link
            rows=0                               | SUMS   | no difference              | ""
            first=0 last=0                       | SUMS   | no difference              | first
            first=0 last=0.1                     | HASHES | too many rows in doubt     | first link
            # The link decides how many differences are few.
            last=0.003125 warehouse              | SUMS   | few differences            | link
            last=0.003126 warehouse              | HASHES | too many rows in doubt     | link
            last=0.015625 link=40e6              | SUMS   | few differences            | first link
            last=0.015626 link=40e6              | HASHES | too many rows in doubt     | first link
            last=1e-6 link=40000001              | VALUES | quicker to fetch           | first link
            last=1e-6 link=1e9 rows=199999       | SUMS   | few differences            | ""
            # Buckets grow once there are as many as there can be.
            last=0.001 rows=3276050 warehouse    | SUMS   | few differences            | link
            last=0.001 rows=3341571 warehouse    | HASHES | too many rows in doubt     | link
            # Sizes limit what comes to the client.
            last=1 link=1e9 maxFetch=1000000     | VALUES | quicker to fetch           | first link
            last=1 link=1e9 maxFetch=999999      | HASHES | too many rows in doubt     | first link
            last=1 warehouse join rows=30000000  | HASHES | too many rows in doubt     | link
            last=1 warehouse join rows=30000001  | JOIN   | too many to download       | link join
            last=1 warehouse rows=30000001       | HASHES | too many rows in doubt     | link join
            """)
    void theFirstMethodFollowsTheFactsAndRunsOnlyTheProbesThatItNeeds(
            String given, Method method, String reason, String probes) {
        Facts facts = new Facts(given);
        MethodChoice choice = MethodPolicy.choose(facts);

        assertThat(choice.method()).isEqualTo(method);
        assertThat(choice.reason()).contains(reason);
        assertThat(String.join(" ", facts.probes)).isEqualTo(probes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            warehouse                 | 20000    | VALUES
            warehouse                 | 20001    | HASHES
            link=1e9                  | 20001    | VALUES
            link=1e9 maxFetch=20000   | 20001    | HASHES
            link=1e9 method=SUMS      | 20000    | VALUES
            link=1e9 method=SUMS      | 20001    | HASHES
            join                      | 30000000 | HASHES
            join                      | 30000001 | JOIN
            join method=SUMS          | 30000001 | HASHES
            """)
    void theRowsInDoubtDecideWhatFollowsSums(String given, long rows, Method method) {
        assertThat(MethodPolicy.afterSums(new Facts(given), rows)).isEqualTo(method);
    }

    @ParameterizedTest
    @CsvSource({
        "rows=0, 4093",
        "rows=10, 61",
        "rows=64000, 1000",
        "rows=64000 last=0.0001, 250",
        "rows=64000 last=0.00011, 4000",
        "rows=1e9, 65521"
    })
    void bucketsAreSmallerWhereDifferencesAreExpected(String given, int buckets) {
        assertThat(MethodPolicy.buckets(new Facts(given))).isEqualTo(buckets);
    }

    @ParameterizedTest
    @CsvSource({
        "rows=2000, BOTH",
        "rows=2000 last=0, SOURCE",
        "rows=2001, NEITHER",
        "rows=199999 last=0.001, BOTH",
        "rows=200000 last=0.001, NEITHER",
        "rows=0 warehouse, SOURCE",
        "rows=1e9 last=0 warehouse, SOURCE",
        "rows=1e9 last=0.001 warehouse, SOURCE",
        "rows=2000 csv, SOURCE",
        "rows=2001 csv warehouse last=1, NEITHER"
    })
    void theSumsTakeProfilesWhereThatCostsLittle(String given, ProfiledSides sides) {
        assertThat(MethodPolicy.profiledSides(new Facts(given))).isEqualTo(sides);
    }

    @ParameterizedTest
    @CsvSource({
        "0, false, false",
        "199999, true, false",
        "200000, true, true",
        "30000000, true, true",
        "30000001, false, false"
    })
    void shortcutsForKeysDependOnTheSize(long rows, boolean inMemory, boolean hex) {
        assertThat(MethodPolicy.keysFitInMemory(rows)).isEqualTo(inMemory);
        assertThat(MethodPolicy.triesHexKeys(Method.AUTO, rows)).isEqualTo(hex);
        assertThat(MethodPolicy.triesHexKeys(Method.JOIN, rows)).isFalse();
    }
}
