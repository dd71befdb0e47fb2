package dev.snowshift.parity.discover;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableLookup;
import dev.snowshift.parity.value.Both;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at one table on both sides, and proposes its check. */
final class CheckProposer {
    /** Whether a row is deleted is data, even if a loader says it. */
    private static final Pattern DELETION = Pattern.compile("(?i).*deleted.*");

    private static final List<Predicate<String>> WATERMARKS =
            List.of(ColumnNameHints::isLastChange, ColumnNameHints::isCreation);

    private CheckProposer() {}

    static Proposal propose(Candidate candidate, Both<Session> sessions, Both<Table> tables) {
        Both<List<Column>> columns = Both.of(role -> columns(sessions.get(role), tables.get(role)));
        List<Both<Column>> both = columns.source().stream()
                .filter(column -> !isBookkeeping(column))
                .flatMap(column ->
                        named(columns.target(), column.name()).map(other -> new Both<>(column, other)).stream())
                .toList();
        List<Column> paired = both.stream().map(Both::source).toList();
        List<KeyFinder.Found> declared = Stream.of(
                        known(
                                trustedKeys(candidate, paired, new KeyFinder(sessions.source(), tables.source())),
                                paired,
                                "from dbt"),
                        known(
                                List.of(sessions.source()
                                        .catalog()
                                        .primaryKey(tables.source())
                                        .columns()),
                                paired,
                                "the primary key"),
                        known(
                                List.of(sessions.target()
                                        .catalog()
                                        .primaryKey(tables.target())
                                        .columns()),
                                paired,
                                "the target's primary key"))
                .flatMap(keys -> keys)
                .toList();
        Predicate<Column> isStamp = column ->
                (isBuildStamp(column) || candidate.snapshotStamps().stream().anyMatch(column.name()::equalsIgnoreCase))
                        && declared.stream().noneMatch(key -> key.columns().contains(column.name()));
        KeyChoice choice = KeyChoice.of(
                declared,
                both.stream().filter(column -> !isStamp.test(column.source())).toList(),
                sessions,
                tables);
        KeyFinder.Found key = choice.key();
        List<String> byDesign = paired.stream()
                .filter(column -> !key.columns().contains(column.name())
                        && (isStamp.test(column)
                                || column.name().equalsIgnoreCase(Proposal.VERSION_HASH)
                                || choice.renumbered().contains(column.name())))
                .map(Column::name)
                .toList();
        List<Column> shared = paired.stream()
                .filter(column -> !byDesign.contains(column.name()))
                .toList();
        long data = columns.source().stream()
                        .filter(column -> !isBookkeeping(column))
                        .count()
                - byDesign.size();
        Set<String> ignore = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.concat(columns.source().stream(), columns.target().stream())
                .filter(CheckProposer::isBookkeeping)
                .forEach(column -> ignore.add(column.name()));
        String softDelete = columns.target().stream()
                .filter(column -> ColumnNameHints.isAddedByLoader(column.name())
                        && !isBookkeeping(column)
                        && named(columns.source(), column.name()).isEmpty()
                        && (column.type().kind() == Kind.BOOLEAN
                                || column.type().kind().isDateOrTimestamp()))
                .map(Column::name)
                .findFirst()
                .orElse(null);
        String watermark = WATERMARKS.stream()
                .flatMap(words -> shared.stream().filter(column -> isTimestamp(column) && words.test(column.name())))
                .map(Column::name)
                .findFirst()
                .orElse(null);
        boolean keysOnly =
                data < columns.source().size() && data == key.columns().size();
        return new Proposal(
                candidate,
                key.columns(),
                key.origin(),
                List.copyOf(ignore),
                byDesign,
                shared.stream()
                        .filter(column -> isTimestamp(column) && ColumnNameHints.isValidity(column.name()))
                        .map(Column::name)
                        .toList(),
                softDelete,
                watermark,
                keysOnly,
                PartitionFinder.among(shared, sessions, tables).orElse(null));
    }

    /** Leaves out a snapshot's hash, which the warehouses compute from different texts, and a unique_key that the rows repeat. */
    private static List<List<String>> trustedKeys(Candidate candidate, List<Column> columns, KeyFinder finder) {
        return candidate.keys().stream()
                .map(key -> candidate.snapshotStamps().isEmpty() ? key : columnsIn(key, columns))
                .filter(key -> Collections.disjoint(key, candidate.snapshotStamps()))
                .filter(key -> !candidate.mayRepeat(key)
                        || known(List.of(key), columns, "").allMatch(found -> finder.isUnique(found.columns())))
                .toList();
    }

    /** A snapshot's unique_key may be an expression. The columns in it tell the same rows apart. */
    private static List<String> columnsIn(List<String> key, List<Column> columns) {
        return key.stream()
                .flatMap(part -> named(columns, part).isPresent()
                        ? Stream.of(part)
                        : Stream.of(part.split("\\W+", -1))
                                .filter(word -> named(columns, word).isPresent()))
                .distinct()
                .toList();
    }

    /** Returns the known keys that are made of real columns. A key from dbt may be an expression. */
    private static Stream<KeyFinder.Found> known(List<List<String>> keys, List<Column> columns, String origin) {
        return keys.stream()
                .filter(key -> !key.isEmpty()
                        && key.stream().allMatch(name -> named(columns, name).isPresent()))
                .map(key -> new KeyFinder.Found(
                        key.stream()
                                .map(name -> named(columns, name).orElseThrow().name())
                                .toList(),
                        origin));
    }

    private static Optional<Column> named(List<Column> columns, String name) {
        return columns.stream()
                .filter(column -> name.equalsIgnoreCase(column.name()))
                .min(Comparator.comparing(found -> !found.name().equals(name)));
    }

    /** A name such as batch_id may as well be data, so only times and dbt's own id of a run are taken for stamps. */
    private static boolean isBuildStamp(Column column) {
        return ColumnNameHints.isBuildStamp(column.name())
                && (column.type().kind().isDateOrTimestamp()
                        || column.name().toLowerCase(Locale.ROOT).contains("invocation"));
    }

    private static boolean isBookkeeping(Column column) {
        return ColumnNameHints.isAddedByLoader(column.name())
                && !DELETION.matcher(column.name()).matches();
    }

    private static boolean isTimestamp(Column column) {
        return column.type().kind() == Kind.TIMESTAMP || column.type().kind() == Kind.INSTANT;
    }

    private static List<Column> columns(Session session, Table table) {
        return Stream.concat(
                        session.columns(session.catalog().from(table)).stream(),
                        TableLookup.hiddenColumns(session, table).stream())
                .toList();
    }
}
