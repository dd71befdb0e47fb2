package dev.snowshift.mirror;

import dev.snowshift.config.Project;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.TableName;
import dev.snowshift.connections.redshift.RedshiftEngine;
import dev.snowshift.connections.s3.S3Store;
import dev.snowshift.connections.s3.S3Url;
import dev.snowshift.connections.snowflake.SnowflakeEngine;
import dev.snowshift.connections.snowflake.SnowflakeSql;
import dev.snowshift.parity.scan.HashCarrier;
import dev.snowshift.parity.value.Both;
import org.jspecify.annotations.Nullable;

/** Gives a check its join inside Snowflake: Redshift's key numbers and row hashes go through S3 into a temporary table. */
public final class StagedHashes implements HashCarrier {
    @Override
    public boolean serves(Project project, Both<Session> sessions) {
        return project.settings().staging() != null
                && sessions.source().engine() instanceof RedshiftEngine
                && sessions.target().engine() instanceof SnowflakeEngine;
    }

    @Override
    public Carried carry(Project project, Both<Session> sessions, String select, @Nullable TableName beside) {
        Staging staging = Staging.of(project);
        Session snowflake = sessions.target();
        String id = LoadId.randomText();
        S3Url folder = staging.url().resolve("hashes/" + id + "/");
        // A temporary table needs no privilege but the use of its schema.
        String name = "SNOWSHIFT_HASHES_" + id;
        String table = beside == null
                ? name
                : new TableName(beside.database(), beside.schema(), name).sql(MirrorSql.SNOWFLAKE);
        try (S3Store s3 = new S3Store(staging.region())) {
            s3.list(folder);
            snowflake.execute(
                    "CREATE TEMPORARY TABLE " + table + " (N NUMBER(19,0) NOT NULL, H NUMBER(19,0) NOT NULL)");
            try {
                Manifest manifest = Manifest.read(
                        s3,
                        folder,
                        Unloader.run(sessions.source(), staging.unload(select, folder, "FORMAT AS CSV GZIP")));
                manifest.copy(
                        snowflake,
                        files -> "COPY INTO " + table + " FROM " + SnowflakeSql.string(folder)
                                + " STORAGE_INTEGRATION = "
                                + MirrorSql.SNOWFLAKE.quote(staging.integration()) + " FILES = "
                                + SnowflakeSql.strings(files.stream())
                                + " FILE_FORMAT = (TYPE = CSV COMPRESSION = GZIP) ON_ERROR = ABORT_STATEMENT");
            } finally {
                s3.empty(folder);
            }
        }
        return new Carried() {
            @Override
            public String table() {
                return table;
            }

            @Override
            public void close() {
                snowflake.execute(StagedTable.drop(table));
            }
        };
    }
}
