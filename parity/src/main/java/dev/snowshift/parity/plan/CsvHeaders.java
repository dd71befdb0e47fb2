package dev.snowshift.parity.plan;

import dev.snowshift.config.CsvLayout.Header;
import dev.snowshift.config.Glob;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Column;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settles the names of a CSV file's columns beside the other side, before any message can show one. */
public final class CsvHeaders {
    private CsvHeaders() {}

    public static void settle(Check check, Both<OpenSide> sides) {
        for (Role role : Role.values()) {
            if (header(sides.get(role)) == Header.LIKELY && !isConfirmed(check, role, sides)) {
                throw SnowshiftException.failure(
                                "the first row could be a header or data, and the other side does not tell")
                        .at(sides.get(role).toString())
                        .hint("set header beside the file to true or false (for diff, --header or --no-header)");
            }
        }
        for (Role role : Role.values()) {
            RowSource rows = sides.get(role).rows();
            OpenSide other = sides.get(role.other());
            if (rows.header() == Header.ABSENT && header(other) != Header.ABSENT) {
                List<String> names = OpenSide.wantedOf(check, role, other).data();
                List<String> compared = names.stream()
                        .filter(name -> check.spec().ignore().stream().noneMatch(glob -> Glob.matches(glob, name)))
                        .toList();
                if (!rows.nameColumns(names) && !rows.nameColumns(compared)) {
                    throw SnowshiftException.failure("the file has no header, so its "
                                    + rows.columns().size() + " columns pair by position, but the other side has "
                                    + names.size())
                            .at(sides.get(role).toString())
                            .hint("ignore the columns that the file lacks; or set header to true if it has one");
                }
            }
        }
    }

    /** A row of words is a header if the other side has the same words, or shows that some of them are names. */
    private static boolean isConfirmed(Check check, Role role, Both<OpenSide> sides) {
        List<String> own = names(sides.get(role));
        List<String> other = names(sides.get(role.other()));
        Set<String> theirs = Set.copyOf(other);
        if (theirs.size() < other.size() || Set.copyOf(own).size() < own.size()) {
            return false;
        }
        List<String> key = OpenSide.wantedOf(check, role, null).key();
        Set<String> folded = own.stream().map(CsvHeaders::folded).collect(Collectors.toSet());
        Stream<String> typed = Stream.of(
                        key.stream(),
                        check.spec().ignore().stream(),
                        check.spec().columns().keySet().stream(),
                        check.spec().columns().values().stream().flatMap(rules -> Stream.ofNullable(rules.target())))
                .flatMap(names -> names);
        if (typed.map(CsvHeaders::folded).anyMatch(folded::contains)) {
            return true;
        }
        long shared =
                other.stream().map(CsvHeaders::folded).filter(folded::contains).count();
        return switch (header(sides.get(role.other()))) {
            case CERTAIN -> 2 * shared >= own.size() || shared == other.size();
            case LIKELY ->
                key.isEmpty() && (theirs.containsAll(own) || Set.copyOf(own).containsAll(other));
            case ABSENT -> false;
        };
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static List<String> names(OpenSide side) {
        return side.columns().stream().map(Column::name).toList();
    }

    private static Header header(OpenSide side) {
        return side.rows().header();
    }
}
