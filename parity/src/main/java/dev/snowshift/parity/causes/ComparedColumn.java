package dev.snowshift.parity.causes;

import dev.snowshift.config.PersonalData;
import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.result.Cell;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A compared column.
 *
 * @param shown whether its values, and amounts worked out from them, may appear in a cause
 * @param watermark whether the check names it as the time of a row's last change
 */
public record ComparedColumn(
        String name, boolean key, boolean shown, boolean watermark, ColumnType targetType, Agreement agreement) {

    private static final int LONGEST_LABEL = 100;

    Kind sourceKind() {
        return agreement.kind(Role.SOURCE);
    }

    boolean isWholeNumber() {
        return sourceKind() == Kind.EXACT && targetType.scale() <= 0;
    }

    /** Returns whether its name says that each warehouse fills it for itself. */
    boolean mayDifferByDesign() {
        return ColumnNameHints.isSurrogate(name)
                || ColumnNameHints.isBuildStamp(name)
                || (isTime() && ColumnNameHints.isValidity(name));
    }

    /** Returns a value as a cause may quote it, or empty if it is private or long. */
    Optional<String> label(@Nullable Object value) {
        String text = value instanceof BigDecimal number
                ? number.toPlainString()
                : value instanceof LocalDateTime time
                        ? TimeText.format(time).replace(" 00:00:00", "")
                        : Objects.toString(value, "NULL");
        boolean isPlain = value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof LocalDateTime;
        return shown
                        && isPlain
                        && text.length() <= LONGEST_LABEL
                        && PersonalData.mask(text).equals(text)
                ? Optional.of(text)
                : Optional.empty();
    }

    /** Returns a value as a report may show it. */
    public Cell cell(@Nullable Object value) {
        return label(value)
                .map(text -> value == null
                        ? Cell.NULL
                        : new Cell(value instanceof BigDecimal ? Cell.Form.NUMBER : Cell.Form.TEXT, text))
                .orElse(Cell.MASKED);
    }

    /** Returns whether it is a part of the key that may hold {@link PeriodCode}s. */
    boolean mayCodeAPeriod() {
        return key && (isWholeNumber() || sourceKind().isText()) && ColumnNameHints.isPeriod(name);
    }

    boolean isTime() {
        return sourceKind().isDateOrTimestamp();
    }
}
