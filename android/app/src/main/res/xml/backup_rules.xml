<?xml version="1.0" encoding="utf-8"?>
<!-- Up to Android 11. Keep in step with data_extraction_rules.xml. -->
<full-backup-content>
    <include domain="file" path="save.json" />
    <include domain="file" path="save.backup.json" />
</full-backup-content>
