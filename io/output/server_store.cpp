#include "io/output/server_store.h"

#include <qgsabstractdatabaseproviderconnection.h>
#include <qgsdatasourceuri.h>
#include <qgsprovidermetadata.h>
#include <qgsproviderregistry.h>
#include <qgstransaction.h>
#include <qgsvectorlayerexporter.h>
#include <QRandomGenerator>

#include "io/gdal.h"
#include "io/output/feature_maker.h"

namespace regio {
namespace {

QString tableOf(const QgsDataSourceUri& uri) {
  return (uri.schema().isEmpty() ? QString() : sqlName(uri.schema()) + '.') + sqlName(uri.table());
}

}  // namespace

ServerStore::ServerStore(const Destination& destination)
    : target_(destination),
      transaction_(QgsTransaction::create(connectionOf(destination), "postgres")) {
  // QGIS's transactions assume that the connection works.
  const std::unique_ptr<QgsAbstractProviderConnection> connection(
      QgsProviderRegistry::instance()
          ->providerMetadata("postgres")
          ->createConnection(connectionOf(destination), {}));
  try {
    dynamic_cast<QgsAbstractDatabaseProviderConnection&>(*connection).executeSql("SELECT 1");
  } catch (const QgsException&) {
    fail(destination.name, ": there is no connection to ",
         QgsDataSourceUri::removePassword(connectionOf(destination)));
  }
  dropAbandoned();
  begin();
}

ServerStore::~ServerStore() {
  try {
    QString ignored;
    transaction_->rollback(ignored);
    dropAbandoned();
  } catch (const core::Error&) {
    // The next run that writes to this database drops what is left.
  }
}

QString ServerStore::connectionOf(const Destination& destination) {
  return QgsDataSourceUri(destination.path).connectionInfo(false);
}

void ServerStore::begin() {
  QString error;
  if (!transaction_->begin(error, 0)) fail(target_.name, " could not be written: ", error);
  execute("SET LOCAL lock_timeout = '10s'");
}

void ServerStore::execute(const QString& sql) {
  QString error;
  if (!transaction_->executeSql(sql, error)) fail(target_.name, " could not be written: ", error);
}

/// A run holds a lock on the number of each table that it stages, until it ends or dies.
void ServerStore::dropAbandoned() {
  begin();
  execute(R"(DO $$ DECLARE staged record; BEGIN
    FOR staged IN SELECT schemaname, tablename FROM pg_tables
        WHERE tablename ~ '^regio_staged_[0-9]{18}$' AND tableowner = current_user LOOP
      IF pg_try_advisory_xact_lock(right(staged.tablename, 18)::bigint) THEN
        EXECUTE format('DROP TABLE IF EXISTS %I.%I', staged.schemaname, staged.tablename);
      END IF;
    END LOOP; END $$)");
  commit();
}

void ServerStore::stage(Destination& destination, const OutputTable& table,
                        const QgsProcessingContext& context, const core::Progress& progress) {
  const FeatureMaker maker(table, destination, context, progress);
  const QString number =
      QString::number(QRandomGenerator::system()->generate64() | 1ULL << 63U).right(18);
  execute(say("SELECT pg_advisory_xact_lock(", number, ")"));

  QgsDataSourceUri wanted(destination.path);
  const bool spatial = maker.geometryType() != compat::WkbType::NoGeometry;
  wanted.setGeometryColumn(spatial ? maker.geometryColumn() : QString());
  QgsDataSourceUri staged = wanted;
  staged.setTable("regio_staged_" + number);
  const bool keyFits =
      maker.fields().lookupField(wanted.keyColumn()) < 0 || maker.isUnique(wanted.keyColumn());
  if (destination.appends() || !keyFits) staged.setKeyColumn({});
  {
    QgsVectorLayerExporter exporter(staged.uri(false), "postgres", maker.fields(),
                                    maker.geometryType(), maker.crs(), false,
                                    destination.definition.createOptions);
    if (exporter.errorCode() == Qgis::VectorExportResult::Success) maker.fill(exporter, progress);
    if (exporter.errorCode() != Qgis::VectorExportResult::Success || !exporter.flushBuffer())
      fail(destination.name,
           " could not be written: ", QgsDataSourceUri::removePassword(exporter.errorMessage()));
  }

  if (destination.appends()) {
    QStringList columns;
    for (const QString& name : maker.fields().names()) columns << sqlName(name);
    if (spatial) columns << sqlName(wanted.geometryColumn());
    statements_ << say("INSERT INTO ", tableOf(wanted), " (", columns.join(','), ") SELECT ",
                       columns.join(','), " FROM ", tableOf(staged))
                << "DROP TABLE " + tableOf(staged);
    return;
  }
  // A table without a schema is made in the current one, and only there may one be dropped.
  statements_ << "SELECT set_config('search_path', quote_ident(current_schema()), true)"
              << "DROP TABLE IF EXISTS " + tableOf(wanted)
              << say("ALTER TABLE ", tableOf(staged), " RENAME TO ", sqlName(wanted.table()));
  staged.setTable(wanted.table());
  destination.path = staged.uri(false);
}

void ServerStore::prepare(const core::Progress& progress) {
  for (const QString& statement : statements_) {
    progress.check();
    execute(statement);
  }
  execute("SET CONSTRAINTS ALL IMMEDIATE");
}

void ServerStore::commit() {
  QString error;
  if (!transaction_->commit(error)) fail(target_.name, " could not be written: ", error);
}

}  // namespace regio
