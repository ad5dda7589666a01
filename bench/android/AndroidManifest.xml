<?xml version="1.0" encoding="utf-8"?>
<!-- The package's name is also in bench/xr/app.h. Versions come from scripts/make/apk.mk. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.passbench.vr">
  <uses-feature android:name="android.hardware.vr.headtracking" android:required="true" android:version="1" />
  <uses-feature android:name="android.hardware.vulkan.version" android:required="true" android:version="0x401000" />
  <!-- Without hand tracking, a Quest whose controllers sleep shows a dialog instead of starting the app. -->
  <uses-feature android:name="oculus.software.handtracking" android:required="false" />
  <uses-permission android:name="com.oculus.permission.HAND_TRACKING" />
  <uses-permission android:name="org.khronos.openxr.permission.OPENXR" />
  <uses-permission android:name="org.khronos.openxr.permission.OPENXR_SYSTEM" />

  <queries>
    <provider android:authorities="org.khronos.openxr.runtime_broker;org.khronos.openxr.system_runtime_broker" />
    <intent><action android:name="org.khronos.openxr.OpenXRRuntimeService" /></intent>
    <intent><action android:name="org.khronos.openxr.OpenXRApiLayerService" /></intent>
  </queries>

  <application android:label="passbench" android:hasCode="false" android:extractNativeLibs="false"
               android:allowBackup="false">
    <meta-data android:name="com.oculus.supportedDevices" android:value="quest2|questpro|quest3|quest3s" />
    <activity android:name="android.app.NativeActivity" android:exported="true" android:launchMode="singleTask"
              android:screenOrientation="landscape" android:theme="@android:style/Theme.Black.NoTitleBar.Fullscreen"
              android:configChanges="density|keyboard|keyboardHidden|navigation|orientation|screenLayout|screenSize|uiMode">
      <meta-data android:name="android.app.lib_name" android:value="passbench" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
        <category android:name="org.khronos.openxr.intent.category.IMMERSIVE_HMD" />
        <category android:name="com.oculus.intent.category.VR" />
      </intent-filter>
    </activity>
  </application>
</manifest>
