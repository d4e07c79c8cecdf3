<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:tools="http://schemas.android.com/tools">

    <!-- The Content Tool has no smoke scenarios. -->
    <application>
        <meta-data android:name="com.google.test.loops" tools:node="remove" />

        <activity android:name="com.hitthedonut.shim.GameActivity" android:exported="true">
            <intent-filter tools:node="remove">
                <action android:name="com.google.intent.action.TEST_LOOP" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:mimeType="application/javascript" />
            </intent-filter>
        </activity>
    </application>
</manifest>
