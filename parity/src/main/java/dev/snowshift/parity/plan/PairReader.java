package dev.snowshift.parity.plan;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.duckdb.CsvColumn;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.result.SchemaDifference;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Family;
import dev.snowshift.parity.value.Notation;
import dev.snowshift.parity.value.Role;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how to read two columns so that their values can be compared, whatever their types. */
record PairReader(Check check, Both<OpenSide> sides) {

    /** What a column has to do with pairing rows. */
    enum Use {
        VALUE,
        /** It must be equal, as the only column of a key must. */
        EXACT_KEY,
        PART_OF_KEY,
        PART_OF_ROW
    }

    ColumnPair read(Column source, Column target, ColumnRules own, Use use) {
        if (own.references() == null) {
            return read(source, target, own, use, Both.of(role -> Optional.empty()));
        }
        Both<Column> columns = new Both<>(source, target);
        Both<Dimension> dimensions = Both.of(role -> Dimension.named(check, role, sides.get(role), source.name(), own));
        Both<Optional<Field>> fields = Both.of(role -> Optional.of(dimensions
                .get(role)
                .join(field(
                        sides.get(role),
                        columns.get(role),
                        role == Role.SOURCE ? own.sourceExpression() : own.targetExpression()))));
        boolean personal =
                dimensions.source().isPersonal(check) || dimensions.target().isPersonal(check);
        return read(source, target, personal ? own.over(ColumnRules.parse("pii: true")) : own, use, fields);
    }

    private ColumnPair read(Column source, Column target, ColumnRules own, Use use, Both<Optional<Field>> lookedUp) {
        Both<Column> columns = new Both<>(source, target);
        Both<Optional<String>> expressions =
                new Both<>(Optional.ofNullable(own.sourceExpression()), Optional.ofNullable(own.targetExpression()));
        Both<Optional<CsvColumn>> csv = Both.of(role -> expressions.get(role).isPresent()
                ? Optional.empty()
                : sides.get(role).untypedColumn(columns.get(role).name()));
        Both<Field> fields = Both.of(role -> csv.get(role)
                .map(text ->
                        new Field(text.name(), text.text(), columns.get(role).type()))
                .or(() -> lookedUp.get(role))
                .orElseGet(() -> field(
                        sides.get(role),
                        columns.get(role),
                        expressions.get(role).orElse(null))));
        Both<Optional<TypeBridge>> mappings = Both.of(role -> TypeBridge.of(
                fields.get(role).type(),
                fields.get(role.other()).type(),
                sides.get(role.other()).session()));
        Both<Notation> notations =
                mappings.map(mapping -> mapping.map(TypeBridge::notation).orElse(new Notation.Standard()));
        Both<Kind> kinds = csv.source().isPresent() && csv.target().isPresent()
                ? settleTogether(csv.map(Optional::orElseThrow), own)
                : Both.of(role -> kindOf(role, fields, csv, mappings));
        ColumnRules all = ColumnRuleResolver.inForce(check, source, kinds, own);
        boolean near = isNear(use, kinds.source(), own, all);
        boolean key = use != Use.VALUE && !near;
        if (key && own.hasTolerance()) {
            throw SnowshiftException.failure("columns." + source.name() + ": a tolerance can't apply to the key")
                    .hint(
                            "give a key that does not include this column; only a time beside other key columns may have one");
        }
        ColumnRules rules = key ? all.withoutTolerance() : all;
        return new ColumnPair(
                fields.source(),
                fields.target(),
                new Agreement(kinds.source(), kinds.target(), rules, notations.source(), notations.target()),
                key,
                near);
    }

    /** A translation under proof is forgiven nothing by the project's tolerances for a type. */
    private boolean isNear(Use use, Kind kind, ColumnRules own, ColumnRules all) {
        return switch (use) {
            case VALUE, EXACT_KEY -> false;
            case PART_OF_KEY -> own.hasTolerance() && kind.isDateOrTimestamp();
            case PART_OF_ROW -> own.hasTolerance() || (all.hasTolerance() && !check.provesItsQueries());
        };
    }

    /** A change of family, or a target that holds less, is worth a reader's eye even while the values agree. */
    Optional<SchemaDifference> typeDifference(ColumnPair pair) {
        ColumnType from = pair.source().type();
        ColumnType to = pair.target().type();
        boolean narrower = switch (from.kind()) {
            case EXACT ->
                to.kind().isFloat() || (to.kind() == Kind.EXACT && to.scale() >= 0 && to.scale() < from.scale());
            case DOUBLE -> to.kind() != Kind.DOUBLE;
            case TEXT -> to.precision() > 0 && to.precision() < from.precision();
            case TIMESTAMP, INSTANT ->
                to.kind() == Kind.DATE || (to.scale() > 0 && to.scale() < Math.min(6, from.scale()));
            default -> false;
        };
        boolean typed = sides.source().rows().isTyped() && sides.target().rows().isTyped();
        return typed && (narrower || Family.of(from.kind()) != Family.of(to.kind()))
                ? Optional.of(new SchemaDifference(
                        SchemaDifference.Kind.TYPE, pair.name(), from + " in the source, " + to + " in the target"))
                : Optional.empty();
    }

    private static Kind kindOf(
            Role role, Both<Field> fields, Both<Optional<CsvColumn>> csv, Both<Optional<TypeBridge>> mappings) {
        Optional<TypeBridge> mapping = mappings.get(role);
        if (mapping.isPresent()) {
            // Bits are read as a UUID is: the words for NULL go, and the leading zeros stay.
            Kind read = mapping.get().notation().rereadsStandardText()
                    ? Kind.UUID
                    : mapping.get().kind();
            csv.get(role)
                    .ifPresent(column -> column.settle(new CsvColumn.Reading(
                            mapping.get().kind(), column.as(read).sql())));
            return mapping.get().kind();
        }
        Kind other = fields.get(role.other()).type().kind();
        return csv.get(role)
                .map(column -> settle(column, column.as(other)))
                .orElseGet(() -> Agreement.readAs(fields.get(role).type().kind(), other));
    }

    /** Between two CSV files, a column is more than text only if it is the same thing in both. */
    private static Both<Kind> settleTogether(Both<CsvColumn> columns, ColumnRules own) {
        if (Stream.of(own.trim(), own.ignoreCase(), own.nullAsEmpty()).anyMatch(Boolean.TRUE::equals)) {
            return columns.map(column -> settle(column, column.as(Kind.TEXT)));
        }
        Both<CsvColumn.Reading> clear = columns.inParallel(CsvColumn::inferredOrText);
        // A spelling that is ambiguous in both files is compared as it stands. Beside a clear one, it has to be read.
        Both<CsvColumn.Reading> inferred =
                Both.of(role -> clear.get(role).kind().isText()
                                && !clear.get(role.other()).kind().isText()
                        ? columns.get(role).inferred()
                        : clear.get(role));
        boolean alike = Family.of(inferred.source().kind())
                == Family.of(inferred.target().kind());
        return Both.of(role -> settle(
                columns.get(role),
                alike ? inferred.get(role) : columns.get(role).as(Kind.TEXT)));
    }

    private static Kind settle(CsvColumn column, CsvColumn.Reading reading) {
        column.settle(reading);
        return reading.kind();
    }

    private static Field field(OpenSide side, Column column, @Nullable String expression) {
        if (expression == null) {
            return new Field(column.name(), side.dialect().quote(column.name()), column.type());
        }
        side.rows().exposeNames();
        String sql = side.expression(expression);
        return new Field(column.name(), sql, side.typeOf(sql));
    }
}
