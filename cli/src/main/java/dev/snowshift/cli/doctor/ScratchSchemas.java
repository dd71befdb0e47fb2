package dev.snowshift.cli.doctor;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.Diagnosis;
import dev.snowshift.connections.Session;
import dev.snowshift.mirror.FileFormat;
import dev.snowshift.mirror.Mirror;
import dev.snowshift.mirror.MirrorListener;
import dev.snowshift.mirror.MirrorOptions;
import dev.snowshift.mirror.TableResult;
import dev.snowshift.mirror.TableSpec;
import dev.snowshift.parity.value.Both;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Where the cases run. Both sessions may write. */
record ScratchSchemas(Connections connections, Both<Session> sessions, String schema, Consumer<Diagnosis> report) {
    /** An error fails the case, and no other. */
    void attempt(String subject, Runnable work) {
        try {
            work.run();
        } catch (SnowshiftException e) {
            if (connections.isCancelled()) {
                throw e;
            }
            fail(subject, e.describe());
        }
    }

    TableResult mirror(String table, String copy, FileFormat format) {
        MirrorOptions options = new MirrorOptions(
                sessions.source().name(), sessions.target().name(), format, 1, Duration.ofSeconds(20), Set.of());
        TableSpec spec = TableSpec.of(table, copy);
        return new Mirror(connections, options)
                .load(List.of(spec), new MirrorListener() {})
                .get(0);
    }

    void pass(String subject, String finding) {
        report.accept(Diagnosis.ok(subject, finding));
    }

    void warn(String subject, String finding) {
        report.accept(new Diagnosis(Diagnosis.Level.WARNING, subject, finding, null));
    }

    void fail(String subject, String finding) {
        report.accept(Diagnosis.failed(subject, finding, null));
    }
}
