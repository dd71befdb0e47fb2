package dev.snowshift.parity.value;

import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a day or a month that is stored as a number or as text, such as 20240131, 202401 or 2024-01. */
public final class PeriodCode {
    private static final Pattern CODE = Pattern.compile("((?:19|20)\\d\\d)(-?)(\\d\\d)(?:\\2(\\d\\d))?");

    private PeriodCode() {}

    /** Returns the period's start, or null. A week is coded as a month is, so the column's name must say that it holds months. */
    public static @Nullable LocalDateTime start(String column, String code) {
        Matcher parts = CODE.matcher(code);
        if (!parts.matches()
                || (parts.group(4) == null && !column.toLowerCase(Locale.ROOT).contains("month"))) {
            return null;
        }
        return TimeText.timestamp(
                parts.group(1) + "-" + parts.group(3) + "-" + Objects.requireNonNullElse(parts.group(4), "01"));
    }
}
