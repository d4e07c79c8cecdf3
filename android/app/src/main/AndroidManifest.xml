<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:tools="http://schemas.android.com/tools">

    <uses-permission android:name="android.permission.INTERNET" />

    <!-- Vulkan is used where it works, and GLES 3.0 everywhere else. -->
    <uses-feature android:glEsVersion="0x00030000" android:required="true" />

    <application
        android:allowBackup="true"
        android:appCategory="game"
        android:dataExtractionRules="@xml/data_extraction_rules"
        android:enableOnBackInvokedCallback="true"
        android:fullBackupContent="@xml/backup_rules"
        android:icon="@mipmap/icon"
        android:label="@string/app_name"
        android:theme="@style/Game"
        tools:replace="android:dataExtractionRules,android:fullBackupContent">

        <meta-data android:name="com.google.test.loops" android:value="7" />

        <!-- The engine starts once in a process, so there is one activity and it is never re-created. -->
        <activity
            android:name="com.hitthedonut.shim.GameActivity"
            android:configChanges="assetsPaths|colorMode|density|fontScale|fontWeightAdjustment|grammaticalGender|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode"
            android:exported="true"
            android:launchMode="singleTask"
            android:screenOrientation="fullUser"
            tools:ignore="DiscouragedApi">

            <meta-data android:name="android.app.lib_name" android:value="hit_the_donut" />

            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>

            <intent-filter>
                <action android:name="com.google.intent.action.TEST_LOOP" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:mimeType="application/javascript" />
            </intent-filter>
        </activity>

        <provider
            android:name="com.hitthedonut.shim.CardProvider"
            android:authorities="${applicationId}.card"
            android:exported="false"
            android:grantUriPermissions="true" />
    </application>
</manifest>
