package dev.snowshift.parity.plan;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.config.Glob;
import dev.snowshift.config.NearestName;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Catalog;
import dev.snowshift.connections.Column;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.checks.CheckSpec;
import dev.snowshift.parity.result.SchemaDifference;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which columns are compared with which, and which of them are the key. */
public final class ColumnPairing {
    private final CheckSpec spec;
    private final Both<OpenSide> sides;
    private final ColumnNames sourceNames;
    private final ColumnNames targetNames;
    private final Map<Column, ColumnRules> rules = new HashMap<>();
    private final Map<Column, Column> partners = new LinkedHashMap<>();
    private final List<ColumnPair> pairs = new ArrayList<>();
    private final List<SchemaDifference> schema = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private List<Column> key = List.of();
    private boolean unique;
    private final boolean hasNearPair;

    public ColumnPairing(Check check, Both<OpenSide> sides) {
        this.spec = check.spec();
        this.sides = sides;
        this.sourceNames = new ColumnNames(sides.source());
        this.targetNames = new ColumnNames(sides.target());
        spec.columns().forEach((name, given) -> {
            if (rules.put(sourceNames.require(name, "columns"), given) != null) {
                throw SnowshiftException.failure("columns: " + name + " is given twice");
            }
        });
        findPartners();
        chooseKey();
        pairUp(new PairReader(check, sides));
        noteIdleIgnores();
        this.hasNearPair = pairs.stream().anyMatch(ColumnPair::near);
    }

    /** Returns the compared pairs of columns, in the source's order. */
    public List<ColumnPair> pairs() {
        return pairs;
    }

    /** Returns whether the check has a key. Without one, every pair is marked as part of the key. */
    public boolean hasKey() {
        return !key.isEmpty();
    }

    /** Returns whether one side's engine guarantees that no key repeats there. */
    public boolean isKeyEnforced() {
        return unique;
    }

    public List<SchemaDifference> schema() {
        return schema;
    }

    public List<String> notes() {
        return notes;
    }

    /** Returns both sides' fields for a source column that need not be compared, such as the watermark's. */
    ColumnPair pairFor(String name, String use, Check check) {
        Column column = sourceNames.require(name, use);
        Column partner = partners.containsKey(column) ? partners.get(column) : targetNames.require(name, use);
        return new PairReader(check, sides).read(column, partner, rulesOf(column), PairReader.Use.VALUE);
    }

    /** Returns the index of a source column's pair. Fails if the column is not compared. */
    public int indexOf(String name, String use) {
        String column = sourceNames.require(name, use).name();
        int index = pairs.stream().map(ColumnPair::name).toList().indexOf(column);
        if (index < 0) {
            throw SnowshiftException.failure(use + ": " + column + " is not compared")
                    .hint("check that the target has it, and that neither ignore nor compare leaves it out");
        }
        return index;
    }

    Column targetColumn(String name, String use) {
        return targetNames.require(name, use);
    }

    /** Renames first, then exact names, then any case; a target column is taken once. */
    private void findPartners() {
        Set<Column> taken = new HashSet<>();
        for (Column column : sides.source().columns()) {
            ColumnRules given = rulesOf(column);
            if (given.target() != null) {
                partners.put(column, targetNames.require(given.target(), "columns." + column.name() + ".target"));
                taken.add(partners.get(column));
            }
        }
        for (boolean exact : new boolean[] {true, false}) {
            for (Column column : sides.source().columns()) {
                targetNames
                        .find(column.name())
                        .filter(found -> !partners.containsKey(column)
                                && (!exact || found.name().equals(column.name()))
                                && taken.add(found))
                        .ifPresent(found -> partners.put(column, found));
            }
        }
        rules.forEach((column, given) -> {
            if (given.targetExpression() != null) {
                partners.putIfAbsent(column, column);
            }
        });
    }

    private void chooseKey() {
        key = spec.key().stream()
                .flatMap(names -> sourceNames.find(names).isPresent() ? Stream.of(names) : Stream.of(names.split(",")))
                .map(name -> sourceNames.require(name.strip(), "key"))
                .distinct()
                .toList();
        for (Column column : key) {
            if (!partners.containsKey(column)) {
                targetNames.require(column.name(), "key");
            }
            if (isIgnored(column)) {
                throw SnowshiftException.failure(column.name() + " is both in the key and ignored");
            }
        }
        for (Role role : Role.values()) {
            boolean canEnforce = !sides.get(role).session().engine().isWarehouse();
            if (key.isEmpty() || (canEnforce && !unique)) {
                useCatalogKey(role, sides.get(role).primaryKey());
            }
        }
    }

    private void useCatalogKey(Role role, Catalog.Key primary) {
        List<Column> columns = primary.columns().stream()
                .flatMap(name -> partners.entrySet().stream()
                        .filter(pair ->
                                role.pick(pair.getKey(), pair.getValue()).name().equals(name))
                        .map(Map.Entry::getKey)
                        .filter(column -> !isIgnored(column))
                        .limit(1))
                .toList();
        if (columns.isEmpty() || columns.size() < primary.columns().size()) {
            return;
        }
        key = key.isEmpty() ? columns : key;
        unique |= primary.enforced()
                && key.containsAll(columns)
                && columns.stream()
                        .allMatch(column -> rulesOf(column).sourceExpression() == null
                                && rulesOf(column).references() == null
                                && rulesOf(column).targetExpression() == null);
    }

    private void pairUp(PairReader reader) {
        boolean keysOnly = spec.compare() == CheckSpec.Compare.KEYS;
        if (keysOnly && key.isEmpty()) {
            throw SnowshiftException.failure("compare: keys needs a key, and the catalogs have none")
                    .hint("give key");
        }
        for (Column column : sides.source().columns()) {
            Column partner = partners.get(column);
            if (isIgnored(column) || (keysOnly && !key.contains(column))) {
                note(SchemaDifference.Kind.IGNORED, column);
            } else if (partner == null) {
                note(SchemaDifference.Kind.ONLY_IN_SOURCE, column);
            } else {
                ColumnPair pair = reader.read(column, partner, rulesOf(column), useOf(column));
                pairs.add(pair);
                reader.typeDifference(pair).ifPresent(schema::add);
            }
        }
        Set<Column> paired = new HashSet<>(partners.values());
        for (Column column : sides.target().columns()) {
            if (!paired.contains(column)
                    && sourceNames.find(column.name()).filter(this::isIgnored).isEmpty()) {
                note(isIgnored(column) ? SchemaDifference.Kind.IGNORED : SchemaDifference.Kind.ONLY_IN_TARGET, column);
            }
        }
        boolean ignoresSome = sides.source().columns().stream().anyMatch(this::isIgnored);
        boolean lacksSome = schema.stream().anyMatch(found -> found.kind() == SchemaDifference.Kind.ONLY_IN_SOURCE);
        if (pairs.isEmpty()) {
            throw SnowshiftException.failure("the sides have no column in common to compare")
                    .hint("check ignore, or name each column's target under columns");
        }
        if (!keysOnly && ignoresSome && !lacksSome && pairs.size() == key.size()) {
            throw SnowshiftException.failure("ignore leaves only the key to compare")
                    .hint("write compare: keys if that is what you want");
        }
    }

    private PairReader.Use useOf(Column column) {
        if (!key.isEmpty() && !key.contains(column)) {
            return PairReader.Use.VALUE;
        }
        // A row that is pending, or is traced through DMS, takes along all that share its exact columns.
        boolean needsExact = spec.dms() != null
                || (key.isEmpty()
                        && spec.watermark() != null
                        && spec.watermark().column().equalsIgnoreCase(column.name()));
        if (needsExact || key.size() == 1) {
            return PairReader.Use.EXACT_KEY;
        }
        return key.isEmpty() ? PairReader.Use.PART_OF_ROW : PairReader.Use.PART_OF_KEY;
    }

    /** Returns whether some column pairs rows only within a tolerance. Rows that share the other columns are then no duplicates. */
    public boolean pairsNearRows() {
        return hasNearPair;
    }

    /** A list of names to ignore is often shared by many tables, so an idle one is no error. */
    private void noteIdleIgnores() {
        List<String> names = Stream.concat(sides.source().columns().stream(), sides.target().columns().stream())
                .map(Column::name)
                .toList();
        for (String pattern : spec.ignore()) {
            if (!pattern.contains("*") && names.stream().noneMatch(pattern::equalsIgnoreCase)) {
                notes.add("Neither side has the ignored column " + pattern
                        + NearestName.of(pattern, names)
                                .map(name -> "; did you mean " + name + "?")
                                .orElse("."));
            }
        }
    }

    private void note(SchemaDifference.Kind kind, Column column) {
        schema.add(new SchemaDifference(kind, column.name(), column.type().toString()));
    }

    private boolean isIgnored(Column column) {
        return spec.ignore().stream().anyMatch(pattern -> Glob.matches(pattern, column.name()));
    }

    private ColumnRules rulesOf(Column column) {
        return rules.getOrDefault(column, ColumnRules.NONE);
    }
}
